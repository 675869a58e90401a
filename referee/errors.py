"""Faults that are not a bot's. A bot's fault is never an error: it is a verdict in a record."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec

_OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


class InputError(Exception):
    """The user's file, path or argument is wrong. The message names the place and the fix."""


class CourseError(InputError):
    """The course's adapter, handout or requirements fail, whatever code is put under them."""


class GameError(CourseError):
    """The code of an added game fails. No bot is blamed."""


class MachineError(Exception):
    """The referee or its machine failed. No bot is blamed, and the game is played again."""


class SandboxRequired(MachineError):
    """The rules, or other people's code, ask for protections that this machine lacks."""


def whose_fault(error: OSError) -> InputError | MachineError:
    """A path that cannot be used is the user's, unless the disk is full or failing."""
    place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
    kind = InputError if place and error.errno not in _OF_THE_DISK else MachineError
    return kind(f"{place}{error.strerror or error}.")


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known word; or nothing."""
    nearest = get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def require_extra(extra: str, module: str, purpose: str, library: str = "") -> None:
    if not find_spec(module):
        raise InputError(
            f"{purpose} needs {library or module}, which is not installed. In the folder that the "
            f"referee was installed from, run: pip install '.[{extra}]'"
        )
