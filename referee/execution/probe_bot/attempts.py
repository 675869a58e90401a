"""An attempt works unless it is refused or returns False."""

import ctypes
import os
from collections.abc import Callable

Attempt = Callable[[], object]
Attempts = dict[str, Attempt]  # by what it does, in words that follow "a bot could"


def works(attempt: Attempt) -> bool:
    try:
        return attempt() is not False
    except (OSError, NotImplementedError):
        return False


def works_in_child(attempt: Attempt) -> bool:
    """For one that would change this process."""
    pid = os.fork()
    if pid == 0:
        try:
            os._exit(0 if works(attempt) else 1)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def call_libc(name: str, *arguments: object) -> int:
    """For calls that Python lacks, or that only some of its builds have."""
    function = getattr(ctypes.CDLL(None, use_errno=True), name, None)
    wide = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    result: int = function(*wide) if function else -1
    if result < 0:
        raise OSError(ctypes.get_errno(), name)
    return result
