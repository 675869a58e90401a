"""Where the referee and its built-in bots are, and where it keeps its own files."""

import os
import tempfile
from pathlib import Path

_LONGEST_TEMPORARY_PATH = 60  # a socket's path must fit in about 100 bytes

PACKAGE = Path(__file__).resolve().parent
# A wheel holds them inside the package, and a checkout beside it.
BUILT_IN_BOTS = PACKAGE / "bots" if (PACKAGE / "bots").is_dir() else PACKAGE.parent / "bots"


def cache_folder() -> Path:
    from platformdirs import user_cache_path  # most workers never need it

    return user_cache_path("referee", appauthor=False)


def game_library() -> Path:
    """The games that this user has run from files. Not a cache: being here says that it may run."""
    from platformdirs import user_data_path

    return user_data_path("referee", appauthor=False) / "games"


def make_workspace() -> Path:
    parent = tempfile.gettempdir()
    is_long = len(os.fsencode(parent)) > _LONGEST_TEMPORARY_PATH
    if os.name == "posix" and (is_long or parent.startswith("/dev/shm")):  # bots get their own
        parent = "/tmp"
    return Path(tempfile.mkdtemp(prefix="referee-", dir=parent)).resolve()
