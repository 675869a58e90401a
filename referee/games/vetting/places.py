"""Finds the line of a game's code that is behind a slip."""

import inspect
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import current_thread, main_thread
from types import FrameType
from typing import Any

from referee.games.loading import FlawError, place_in_a_game

_UNREPEATABLE = re.compile(r"(_?random|secrets|uuid|time|numpy\.random)\b")


def flaw(text: str, source: Any) -> FlawError:
    """`source` is the method or class to point at."""
    return FlawError(text, place_of(source))


def require(holds: object, text: str, source: Any) -> None:
    if not holds:
        raise flaw(text, source)


def place_of(source: Any) -> str:
    with suppress(TypeError, OSError):
        return place_in_a_game(inspect.getfile(source), inspect.getsourcelines(source)[1])
    return ""


@contextmanager
def watchdog(seconds: float) -> Iterator[Callable[[], object]]:
    """Raises an error in code that takes this much CPU time without calling what it gives."""
    if sys.platform == "win32" or current_thread() is not main_thread():
        yield lambda: None
        return

    def bite(*_: object) -> None:
        raise TimeoutError(f"it was still running after {seconds:g} s")

    earlier = signal.signal(signal.SIGVTALRM, bite)
    try:
        yield partial(signal.setitimer, signal.ITIMER_VIRTUAL, seconds)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def line_that_draws(call: Callable[[], object]) -> str:
    """The first that asks for a random number or the time."""
    found = []

    def watch(frame: FrameType, event: str, called: Any) -> None:
        owner = getattr(called, "__self__", None) if event == "c_call" else None
        names = frame.f_globals.get("__name__"), type(owner).__module__
        if any(
            _UNREPEATABLE.match(str(name))
            for name in (*names, inspect.ismodule(owner) and owner.__name__)
        ):
            found.append(_nearest_in_the_game(frame))

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.setprofile(earlier)
    return next(filter(None, found), "")


def line_that_changes(call: Callable[[], object], has_changed: Callable[[], bool]) -> str:
    """The first after which something has changed."""
    last, found = "", ""

    def watch(frame: FrameType, _event: str, _value: Any) -> Any:
        nonlocal last, found
        if not found and (place := place_in_a_game(frame.f_code.co_filename, frame.f_lineno)):
            with suppress(Exception):  # half of a change may make no sense
                found = last
                found = last if has_changed() else ""
            last = place
            return watch
        return None

    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        with suppress(Exception):
            call()
    finally:
        sys.settrace(earlier)
    return found


def _nearest_in_the_game(frame: FrameType | None) -> str:
    while frame and not place_in_a_game(frame.f_code.co_filename, frame.f_lineno):
        frame = frame.f_back
    return place_in_a_game(frame.f_code.co_filename, frame.f_lineno) if frame else ""
