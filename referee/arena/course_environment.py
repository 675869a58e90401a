"""What a course gives every bot besides its files: paths to read, variables and packages."""

import os
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from referee.places import cache_folder


@dataclass(frozen=True)
class CourseEnvironment:
    read: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    requirements: str = ""  # the text, so that a resumed run or another machine needs no file
    requirements_file: str = ""  # its paths are relative to this

    @property
    def packages(self) -> Path | None:
        """Where they are installed on this machine."""
        return _packages(self.requirements, self.requirements_file) if self.requirements else None

    @property
    def paths(self) -> tuple[str, ...]:
        return (*self.read, str(self.packages)) if self.packages else self.read

    @property
    def variables(self) -> dict[str, str]:
        variables = dict(self.env)
        folders = [str(self.packages or ""), variables.get("PYTHONPATH")]
        if python_path := os.pathsep.join(filter(None, folders)):
            variables["PYTHONPATH"] = python_path
        return variables


def _packages(requirements: str, file: str) -> Path:
    import hashlib  # most games never need it

    python = sysconfig.get_config_var("EXT_SUFFIX")  # names the version and the processor
    key = hashlib.sha256(ascii((requirements, file, python)).encode()).hexdigest()
    return cache_folder().resolve() / "packages" / key[:16]
