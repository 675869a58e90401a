"""Runs a search that yields its best move so far, and stops it in time.

A second thread watches the clock. It stops the search with a signal, whose handler raises in the
main thread. If the search does not give way at once, the watcher sends the move itself.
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
_NOTHING = object()


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in a search lets it through."""


class AnytimeSearch:
    def __init__(self, stopwatch: Stopwatch, send: Callable[[object], None]) -> None:
        self._stopwatch = stopwatch
        self._send = send
        self._best = _NOTHING
        self._searching = False
        self._interruptions = 0
        self._done = threading.Event()
        self._unsent = threading.Lock()

    def run(self, search: Generator[object, None, object]) -> None:
        """Send one answer: the last thing that the search yields or returns in time."""
        signal.signal(signal.SIGINT, self._interrupt)
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        try:
            self._follow(search)
        except OutOfTime:
            pass
        finally:
            self._done.set()
        watcher.join()  # it may be in the middle of sending
        self._send_once()

    def _follow(self, search: Generator[object, None, object]) -> None:
        self._searching = True
        try:
            while self._best is _NOTHING or self._time_to_stop() > 0:
                self._keep(next(search))
            search.throw(OutOfTime)  # so that its `finally` blocks run before the move is sent
        except StopIteration as stop:
            self._keep(stop.value)
        finally:
            self._searching = False
            if self._interruptions > 1:
                sys.setprofile(None)
                sys.settrace(None)

    def _keep(self, move: object) -> None:
        if move is not None and not self._interruptions:  # after one, the search is cut short
            # A copy, in case the search goes on to change the list that it yielded.
            self._best = move.copy() if isinstance(move, list) else move

    def _time_to_stop(self) -> float:
        return self._stopwatch.time_left() - min(_MARGIN, self._stopwatch.limit / 5)

    def _send_once(self) -> None:
        if self._unsent.acquire(blocking=False):
            self._send(None if self._best is _NOTHING else self._best)

    def _watch(self) -> None:
        while (remaining := self._time_to_stop()) > 0:
            if self._done.wait(min(remaining, 60)):
                return
        if self._best is _NOTHING:
            return  # nothing to play: its first yield ends the search, or the referee does
        _signal_main_thread()
        while not self._done.wait(_PATIENCE):
            if self._time_to_stop() < -5 * _PATIENCE:
                self._send_once()
            _signal_main_thread()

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
