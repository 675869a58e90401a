"""The few variables that a bot inherits from the referee."""

import os
import site
from pathlib import Path

# Only what programs need in order to start at all.
_PASSED_ON = "PATH JAVA_HOME RUSTUP_TOOLCHAIN LD_LIBRARY_PATH SYSTEMROOT PATHEXT COMSPEC"


def rustup_home() -> Path | None:
    """Its compilers are there, and a bot, which has a home of its own, would not find them."""
    home = os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup")  # noqa: PTH111
    return Path(home).absolute() if os.access(home, os.F_OK) else None


def common_environment() -> dict[str, str]:
    environment = {name: os.environ[name] for name in _PASSED_ON.split() if name in os.environ}
    if rustup := rustup_home():
        environment["RUSTUP_HOME"] = str(rustup)
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    return environment | {
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",  # a bot that is ended keeps what it printed
        "PYTHONHASHSEED": "0",  # a set of strings has the same order in every game
        "OMP_NUM_THREADS": "1",
    }


def bot_environment(scratch: Path) -> dict[str, str]:
    own_folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
    return common_environment() | dict.fromkeys(own_folders, str(scratch)) | {"USER": "bot"}
