"""A UCI engine's own pipes, in the place of a bot's socket.

A bridge in between would cost half as much again as a quick engine's move does.
"""

import os
import select
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from referee.arena.channel import MOMENT
from referee.arena.record import Ending
from referee.arena.verdicts import Forfeit
from referee.protocol.messages import FromBot, FromReferee, Hello
from referee.protocol.uci import OptionError, Uci

_LONGEST_LINE = 64 * 1024


class EngineChannel:
    def __init__(self, log: Callable[[bytes], None]) -> None:
        its_input, self._to_engine = os.pipe()
        self._from_engine, its_output = os.pipe()
        self.engines_ends = [its_input, its_output]
        self.wakers: list[object] = [self._from_engine]
        os.set_blocking(self._to_engine, False)
        os.set_blocking(self._from_engine, False)
        self._has_output = select.poll()
        self._has_output.register(self._from_engine, select.POLLIN)
        self._uci = Uci(self._write, lambda line: log(f"{line}\n".encode()))
        self._messages: deque[FromBot] = deque([Hello()])
        self._unfinished = b""

    def send(self, message: FromReferee) -> None:
        self._uci.tell(message)

    def receive(self, wait: float = MOMENT) -> FromBot | None:
        end = perf_counter() + wait
        while not self._messages and self._has_output.poll(1000 * wait):
            self._read()
            if (wait := end - perf_counter()) <= 0:
                break
        return self._messages.popleft() if self._messages else None

    def has_input(self, wait: float) -> bool:
        return bool(self._messages or self._has_output.poll(1000 * wait))

    def decode(self, message: FromBot) -> FromBot:
        return message

    def admit_no_more(self) -> None:
        """The engine has its ends now."""
        while self.engines_ends:
            os.close(self.engines_ends.pop())

    def close(self) -> None:
        self.admit_no_more()
        os.close(self._to_engine)
        os.close(self._from_engine)

    def _write(self, lines: str) -> None:
        with suppress(OSError):  # it has died or does not read, and the wait finds out which
            os.write(self._to_engine, f"{lines}\n".encode())

    def _read(self) -> None:
        try:
            data = os.read(self._from_engine, _LONGEST_LINE)
        except BlockingIOError:  # the engine can open its own pipe for reading
            return
        if not data:  # it has closed its end, which would wake us for ever
            self._has_output.unregister(self._from_engine)
            self.wakers = []
        lines, _, rest = (self._unfinished + (data or b"\n")).rpartition(b"\n")
        self._unfinished = rest[:_LONGEST_LINE]
        try:
            heard = map(self._uci.hear, lines.decode(errors="replace").split("\n"))
            self._messages += (message for message in heard if message is not None)
        except OptionError as error:
            raise Forfeit(Ending.NO_START, str(error)) from None
