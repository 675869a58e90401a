"""Finds the line of a game's code that is behind a slip."""

import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from referee.games.loading import FlawError, place_in_a_game

_UNREPEATABLE = re.compile(r"(_?random|secrets|uuid|time|numpy\.random)\b")


def require(holds: object, flaw: str, source: Any = None) -> None:
    """`source` is the method or class to point at."""
    if not holds:
        raise FlawError(flaw, place_of(source))


def place_of(source: Any) -> str:
    with suppress(TypeError, OSError):
        return place_in_a_game(inspect.getfile(source), inspect.getsourcelines(source)[1])
    return ""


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
