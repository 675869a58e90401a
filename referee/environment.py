"""What a bot inherits from the referee: a few variables, and the way to find programs."""

import os
import platform
import shutil
import site
import sys
import tempfile
import zlib
from pathlib import Path

# Only what programs need in order to start at all.
_PASSED_ON = "PATH JAVA_HOME RUSTUP_TOOLCHAIN LD_LIBRARY_PATH SYSTEMROOT PATHEXT COMSPEC"
_LONGEST_TEMPORARY_PATH = 60  # a socket's path must fit in about 100 bytes

PACKAGE = Path(__file__).resolve().parent
# A wheel holds them inside the package, and a checkout beside it.
BUILT_IN_BOTS = PACKAGE / "bots" if (PACKAGE / "bots").is_dir() else PACKAGE.parent / "bots"


def disabled() -> list[str]:
    """REFEREE_DISABLE turns features off, to try how the referee does on a lesser machine."""
    return os.environ.get("REFEREE_DISABLE", "").split(",")


def is_enabled(feature: str) -> bool:
    return feature not in disabled()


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


def cache_folder() -> Path:
    from platformdirs import user_cache_path  # most workers never need it

    return user_cache_path("referee", appauthor=False)


def processor_kind() -> str:
    """Differs between two machines if code compiled for one may not run on the other."""
    if sys.platform == "linux":
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        features = next((line for line in lines if line.startswith(("flags", "Features"))), "")
    else:
        features = platform.processor()
    return f"{platform.machine()}-{zlib.crc32(features.encode()):08x}"


def python_module(name: str) -> list[str]:
    """The command for one of our own modules. With -P, no file in its folder can shadow ours."""
    return [sys.executable, "-P", "-m", name]


def find_program(name: str, folder: Path) -> str | None:
    if name in ("python", "python3"):
        return sys.executable
    if Path(name).name == name:
        return shutil.which(name)
    # Before Python 3.12, `which` tries Windows' endings, such as .exe, only on a bare name.
    endings = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    found = (shutil.which(f"{folder / name}{ending}") for ending in (*endings, ""))
    return next(filter(None, found), None)


def make_workspace() -> Path:
    parent = tempfile.gettempdir()
    is_long = len(os.fsencode(parent)) > _LONGEST_TEMPORARY_PATH
    if os.name == "posix" and (is_long or parent.startswith("/dev/shm")):  # bots get their own
        parent = "/tmp"
    return Path(tempfile.mkdtemp(prefix="referee-", dir=parent)).resolve()


def own_address() -> str:
    """The likeliest one by which another machine can reach this one."""
    import socket

    import psutil

    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    return str(found[0]) if found else "127.0.0.1"
