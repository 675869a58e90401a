"""The commands that start Python and other programs."""

import os
import shutil
import sys
from pathlib import Path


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
