"""What the referee's own processes send each other. No bot ever holds one of these pipes."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any


def unpickled(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message, until the other end closes or dies."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
