"""Keeps a link or an invitation from other users, who can read any command line with `ps`."""

import ctypes
import os
import sys
from pathlib import Path

_ARGUMENTS_START = 45  # of the fields in /proc/self/stat that follow the program's name


def hide_from_ps(secret: str) -> None:
    """Linux shows a process's own memory as its command line, and Python has made its copy."""
    if sys.platform == "linux" and (word := os.fsencode(secret)):
        fields = Path("/proc/self/stat").read_bytes().rpartition(b") ")[2].split()
        start, end = map(int, fields[_ARGUMENTS_START : _ARGUMENTS_START + 2])
        hidden = ctypes.string_at(start, end - start).replace(word, b"x" * len(word))
        ctypes.memmove(start, hidden, len(hidden))
