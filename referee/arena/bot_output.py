"""A bot's output, move by move, and capped: the start and the end of each part are kept."""

import re

from referee.places import PACKAGE
from referee.text import printable

_PART_BYTES = 4096  # kept at each end of what one move prints
_LOG_BYTES = 64 * 1024  # past this, only the last part keeps its full size
_SHORT_END = 100
# In a stack dump, these lines would only puzzle a student.
_SDK_FRAME = re.compile(rf'(?m)^  File "({re.escape(str(PACKAGE))}|<frozen ).*line \d+ in \S+\n')


def parts_of(log: str) -> dict[str, str]:
    """A stored log, by title: "start", "move 7" or "end"."""
    pieces = re.split(r"(?m)^--- (start|end|move \d+) ---\n", log)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


class BotLog:
    def __init__(self) -> None:
        self.hidden_prefix = ""  # the scratch folder, whose name means nothing afterwards
        self._earlier: list[str] = []
        self._earlier_size = 0
        self._title = "start"
        self._head = self._tail = b""
        self._size = 0

    def begin(self, title: str) -> None:
        if self._size:
            part = self.current
            if self._earlier_size > _LOG_BYTES and len(part) > 2 * _SHORT_END:
                part = f"{part[:_SHORT_END]}\n[the middle is left out]\n{part[-_SHORT_END:]}"
            self._earlier.append(self._titled(part))
            self._earlier_size += len(part)
        self._title = title
        self._head = self._tail = b""
        self._size = 0

    def add(self, output: bytes) -> None:
        room = _PART_BYTES - len(self._head)
        self._head += output[:room]
        self._tail = (self._tail + output[room:][-_PART_BYTES:])[-_PART_BYTES:]
        self._size += len(output)

    @property
    def current(self) -> str:
        """What the bot has printed in this part."""
        left_out = self._size - len(self._head) - len(self._tail)
        gap = f"\n[{left_out:,} bytes left out]\n".encode() if left_out else b""
        text = (self._head + gap + self._tail).decode(errors="replace")
        return printable(_SDK_FRAME.sub("", text.replace(self.hidden_prefix, "")))

    @property
    def text(self) -> str:
        return "".join(self._earlier) + (self._titled(self.current) if self._size else "")

    def _titled(self, part: str) -> str:
        return f"--- {self._title} ---\n{part.rstrip()}\n"
