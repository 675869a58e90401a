"""A rectangle of characters to paint on. What falls outside it is dropped."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from referee.views.terminal.styled_lines import Line, fit

# A glyph, its style and its background, as rich names them. A wide glyph is followed by "".
_Char = tuple[str, str, str]
_Row = tuple[_Char, ...]
Patch = list[tuple[int, slice, _Row]]  # a row, the columns in it, and what goes there


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The first row that is outside it."""
        return self.top + self.height

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def centre(self) -> tuple[int, int]:
        return self.top + (self.height - 1) // 2, self.left + (self.width - 1) // 2

    def middle(self, height: int, width: int) -> "Box":
        down, across = (self.height - height) // 2, (self.width - width) // 2
        return Box(self.top + down, self.left + across, height, width)


class Canvas:
    def __init__(self, rows: Iterable[_Row]) -> None:
        self.rows = list(rows)

    @classmethod
    def blank(cls, height: int, width: int) -> "Canvas":
        return cls([((" ", "", ""),) * width] * height)

    def fill(self, box: Box, color: str) -> None:
        """Behind the glyphs that are there."""
        for y in range(box.top, box.bottom):
            self._paint(y, box.left, "\0" * box.width, "", color)

    def write(self, y: int, x: int, text: str, style: str = "", background: str = "") -> None:
        self._paint(y, x, text, style, background)

    def centre(self, box: Box, text: str, style: str = "", background: str = "") -> None:
        self.write(*box.middle(1, cell_len(text))[:2], text, style, background)

    def stamp(self, box: Box, sprite: tuple[str, ...], ink: str) -> None:
        """In the middle of the box."""
        top, left, _, _ = box.middle(len(sprite), len(sprite[0]))
        for y, text in enumerate(sprite, top):
            self._paint(y, left, text, ink, None)

    def glyph(self, y: int, x: int) -> str:
        return self.rows[y][x][0]

    def background(self, y: int, x: int) -> str:
        return self.rows[y][x][2]

    def changes(self, original: "Canvas", box: Box) -> Patch:
        patch = []
        for y in range(box.top, box.bottom):
            new, old = self.rows[y], original.rows[y]
            if xs := [x for x in range(box.left, box.right) if new[x] != old[x]]:
                patch.append((y, span := slice(xs[0], xs[-1] + 1), new[span]))
        return patch

    def patched(self, patches: Iterable[Patch]) -> "Canvas":
        rows = list(map(list, self.rows))
        for patch in patches:
            for y, span, chars in patch:
                rows[y][span] = chars
        return Canvas(map(tuple, rows))

    def lines(self) -> list[Line]:
        return list(map(_segments, self.rows))

    def _paint(self, y: int, x: int, text: str, style: str, background: str | None) -> None:
        if 0 <= y < len(self.rows) and x >= 0:
            row, end = self.rows[y], x + len(_glyphs(text))
            self.rows[y] = row[:x] + _over(row[x:end], text, style, background) + row[end:]


@lru_cache(4096)
def _glyphs(text: str) -> list[str]:
    """One for each column. Marks of no width go, since terminals disagree about them."""
    return [part for c in text for part in (c, "")[: 1 if c == "\0" else cell_len(c)]]


@lru_cache(4096)
def _over(under: _Row, text: str, style: str, background: str | None) -> _Row:
    """With no `background`, the text is a row of a sprite. "\\0" keeps the glyph that is there."""

    def painted(glyph: str, old: _Char) -> _Char:
        if background is not None:
            return (*(old[:2] if glyph == "\0" else (glyph, style)), background or old[2])
        # A space fills its cell in every font, and a full block may not. No font has an upper "▆".
        below = old[1] if old[0] == "▂" else old[2]
        special = {" ": old, "█": (" ", "", style), "▂": ("▂", below, style)}
        return special.get(glyph, (glyph, style, old[2]))

    return tuple(map(painted, _glyphs(text), under))


@lru_cache(4096)
def _segments(row: _Row) -> Line:
    line = [
        Segment("".join([char[0] for char in run]), _style(*look))
        for look, run in groupby(row, itemgetter(1, 2))
    ]
    return fit(line, len(row))  # half of a wide glyph may have been painted over


@cache
def _style(style: str, background: str) -> Style | None:
    words = f"{style} on {background}" if background else style
    return Style.parse(words) if words else None
