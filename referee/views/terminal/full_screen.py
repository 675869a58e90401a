"""Takes over the terminal: draws whole frames, reads keys, and leaves it as it was found."""

import os
import re
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments

from referee.views.terminal.styled_lines import Line

# As terminals send them, and last as Windows does.
_SEQUENCES = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P"),
    "right": ("\x1b[C", "\x1bOC", "\xe0M"),
    "left": ("\x1b[D", "\x1bOD", "\xe0K"),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\xe0G"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~", "\xe0O"),
    "page up": ("\x1b[5~", "\xe0I"),
    "page down": ("\x1b[6~", "\xe0Q"),
    "enter": ("\n", "\r"),
    "backspace": ("\x7f", "\b"),
    "escape": ("\x1b",),
}
_NAMES = {sequence: name for name, sequences in _SEQUENCES.items() for sequence in sequences}
_ONE_KEY = re.compile(r"\x1b\[[0-?]*[@-~]|\x1bO?[ -~]|\xe0?.", re.DOTALL)
QUIT_KEYS = ("q", "Q", "escape")


class FullScreen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._rows: list[Line] = []
        self._size = console.size
        self._taken = ExitStack()
        self._handlers = ExitStack()
        self.has_keys = False

    def __enter__(self) -> Self:
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            self._handle(signal.SIGWINCH, self._forget)
            self._handle(signal.SIGTSTP, self._suspend)
        self._take()
        return self

    def __exit__(self, *_: object) -> None:
        with self._handlers:
            self._taken.close()

    @property
    def size(self) -> tuple[int, int]:
        if (size := self._console.size) != self._size:
            self._size = size
            self._forget()
        return size

    def draw(self, rows: list[Line]) -> None:
        """Rewrites only the rows that changed."""
        before, self._rows = self._rows, rows
        changes: list[Segment] = []
        for number, row in enumerate(rows):
            if [row] != before[number : number + 1]:
                changes += [Control.move_to(0, number).segment, *row]
        self._console.print(Segments(changes), end="", crop=False)

    def keys(self, timeout: float = 0) -> list[str]:
        """Characters, or names like "page up". Raises EOFError if the terminal has gone."""
        if not self.has_keys:
            time.sleep(timeout)
            return []
        return [_NAMES.get(key, key) for key in _ONE_KEY.findall(_typed(timeout))]

    def _take(self) -> None:
        self._taken.enter_context(self._console.screen())
        self.has_keys = self._taken.enter_context(_unechoed(self._console))
        self._forget()

    def _forget(self) -> None:
        self._rows = []

    if sys.platform != "win32":

        def _handle(self, number: int, handler: Callable[[], None]) -> None:
            before = signal.signal(number, lambda *_: handler())
            self._handlers.callback(signal.signal, number, before)

        def _suspend(self) -> None:
            """Ctrl-Z. The shell gets its terminal back, until `fg`."""
            self._taken.close()
            ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, ours)
            self._take()


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _unechoed(console: Console) -> Iterator[bool]:
        yield sys.stdin.isatty()  # it echoes only what a program asks for

    def _typed(timeout: float) -> str:
        time.sleep(0 if msvcrt.kbhit() else timeout / 4)
        typed = ""
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            typed += f"\xe0{msvcrt.getwch()}" if key in "\0\xe0" else key
        return typed

else:
    import termios

    @contextmanager
    def _unechoed(console: Console) -> Iterator[bool]:
        """Gives whether keys can be read. Even if not, their echo would scroll the screen."""
        has_keys = bool(sys.stdin and sys.stdin.isatty())
        terminal = (sys.stdin if has_keys else console.file).fileno()
        if _is_in_background(terminal):
            yield False
            return
        found, quiet = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        quiet[0] &= ~termios.IXON  # Ctrl-S would hold up the whole run
        quiet[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        quiet[6][termios.VMIN], quiet[6][termios.VTIME] = 1, 0
        quiet[6][termios.VQUIT] = os.fpathconf(terminal, "PC_VDISABLE")
        termios.tcsetattr(terminal, termios.TCSANOW, quiet)
        try:
            yield has_keys
        finally:
            with suppress(termios.error):  # it may have gone
                termios.tcsetattr(terminal, termios.TCSAFLUSH, found)  # no key reaches the shell

    def _is_in_background(terminal: int) -> bool:
        try:
            return os.tcgetpgrp(terminal) != os.getpgrp()
        except OSError:  # it is not ours to control, so no job control can stop us
            return False

    def _typed(timeout: float) -> str:
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        with suppress(OSError):
            if typed := os.read(sys.stdin.fileno(), 4096):
                return typed.decode("ascii", "replace")
        raise EOFError
