"""Runs a search that yields its best move so far, and stops it in time.

A second thread watches the clock, and stops the search with a signal whose handler raises in the
main thread. Python may be deaf to that for a while, as in a garbage collection. So each new best
move also goes to the referee at once, as a provisional move that is played if time runs out.
"""

import signal
import sys
import threading
from collections.abc import Callable, Generator
from types import FrameType
from typing import Any

from referee.sdk.stopwatch import Stopwatch

_MARGIN = 0.03  # seconds kept back for stopping and sending; at most a fifth of the limit
_PATIENCE = 0.002


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in a search lets it through."""


class AnytimeSearch:
    def __init__(self, stopwatch: Stopwatch, send: Callable[[object, bool], None]) -> None:
        """`send` takes a move, and whether it is provisional."""
        self._stopwatch = stopwatch
        self._send = send
        self._best: object = None
        self._searching = False
        self._interruptions = 0
        self._done = threading.Event()

    def run(self, search: Generator[object, None, object]) -> None:
        """Answer with the last thing that the search yields or returns in time."""
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            self._follow(search)
        except OutOfTime:
            # From here, since the traceback keeps the search's data alive: freeing it takes time.
            self._send(self._best, False)
        else:
            self._send(self._best, False)

    def _follow(self, search: Generator[object, None, object]) -> None:
        self._searching = True
        try:
            while self._best is None or self._time_to_stop() > 0:
                self._keep(next(search))
            search.throw(OutOfTime)  # so that its `finally` blocks run before the move is sent
        except StopIteration as stop:
            self._keep(stop.value)
        finally:
            self._searching = False
            if self._interruptions > 1:
                sys.setprofile(None)
                sys.settrace(None)
            self._done.set()

    def _keep(self, move: object) -> None:
        if move is not None and not self._interruptions:  # after one, the search is cut short
            # A copy, in case the search goes on to change the list that it yielded.
            self._best = move.copy() if isinstance(move, list) else move
            self._searching = False  # so that no interruption falls inside the sending
            self._send(self._best, True)
            self._searching = True

    def _time_to_stop(self) -> float:
        return self._stopwatch.time_left() - min(_MARGIN, self._stopwatch.limit / 5)

    def _watch(self) -> None:
        while (remaining := self._time_to_stop()) > 0:
            if self._done.wait(min(remaining, 60)):
                return
        if self._best is None:
            return  # nothing to play: its first yield ends the search, or the referee does
        while not self._done.is_set():
            _signal_main_thread()
            self._done.wait(_PATIENCE)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if not self._searching or frame is None or frame.f_globals is globals():
            return
        self._interruptions += 1
        if self._interruptions > 1:
            # A bare `except:` swallowed the last one. Raise again from inside that handler, and
            # from each one further out.
            sys.setprofile(_break_into_caller)
            _break_into(frame)
        raise OutOfTime


def _break_into(frame: FrameType) -> None:
    sys.settrace(lambda *_: None)  # Python turns tracing off each time that a tracer raises
    frame.f_trace = _raise_on_next_line


def _break_into_caller(frame: FrameType, event: str, argument: object) -> None:
    if event == "return" and frame.f_back and frame.f_back.f_globals is not globals():
        _break_into(frame.f_back)


def _raise_on_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise OutOfTime
    return _raise_on_next_line


def _signal_main_thread() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
