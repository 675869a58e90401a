"""A board of discs, at three sizes."""

from functools import cache

from rich.segment import Segment
from rich.style import Style

from referee.games import Square
from referee.views.diagram import Diagram
from referee.views.terminal.styled_lines import Line

# For each size, the characters of a disc. "▂" and "█" stand for their reverse: a top-aligned
# block, and a space, which fills its cell in every font.
_DISCS = {
    1: ("● ",),
    2: ("▗▆▆▖", "▝▂▂▘"),
    3: (" ▗▄▄▖ ", " ████ ", " ▝▀▀▘ "),
}
_FELT = ("#1f7a43", "#23884b")
_MARK = "#ffe680"
_DOT = "#4fae76"
_LAST_MOVE = "#c9a227"
_INK = {"black": "#000000", "white": "#ffffff"}
_WITHOUT_COLOR = {"black": "X ", "white": "O ", None: ". "}

SIZES = tuple(_DISCS)


def token(shade: str, colored: bool) -> Line:
    return _square(shade, _FELT[0], 1, 0) if colored else [Segment(_WITHOUT_COLOR[shade])]


def square(diagram: Diagram, at: Square, size: int, part: int, colored: bool, mark: str) -> Line:
    shade, is_last = diagram.grid[at[0]][at[1]], at in (diagram.origin, diagram.landing)
    if not colored:
        return [Segment("* " if mark else _WITHOUT_COLOR[shade], Style(reverse=is_last))]
    felt = _LAST_MOVE if is_last else _FELT[sum(at) % 2 if size > 1 else 0]
    if mark:
        text = "* " if size == 1 else (mark if part == (size - 1) // 2 else "").center(2 * size)
        return [Segment(text, Style(color=_MARK, bgcolor=felt, bold=True))]
    return _square(shade, felt, size, part)


@cache
def _square(shade: str | None, felt: str, size: int, part: int) -> Line:
    text = _DISCS[size][part]
    if shade is None:
        return [Segment("· " if size == 1 else " " * len(text), Style(color=_DOT, bgcolor=felt))]
    upright, reverse = (
        Style(color=_INK[shade], bgcolor=felt),
        Style(color=felt, bgcolor=_INK[shade]),
    )
    cells = (Segment(c.replace("█", " "), reverse if c in "▂█" else upright) for c in text)
    return list(Segment.simplify(cells))
