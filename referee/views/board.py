"""A board of discs, at three sizes."""

from collections.abc import Mapping
from functools import cache

from rich.segment import Segment
from rich.style import Style

from referee.views.lines import Line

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


def disc(color: str, colored: bool) -> Line:
    """One small disc, for a legend."""
    return _square(color, _FELT[0], 1, 0) if colored else [Segment(_WITHOUT_COLOR[color])]


def board_lines(
    grid: list[list[str | None]],
    last: tuple[int, int] | None,
    size: int,
    colored: bool,
    marks: Mapping[tuple[int, int] | None, str] | None = None,
) -> list[Line]:
    """`marks` are empty squares to point out, with their names."""

    def square(row: int, col: int, part: int) -> Line:
        color, mark = grid[row][col], marks and marks.get((row, col))
        if not colored:
            return [
                Segment("* " if mark else _WITHOUT_COLOR[color], Style(reverse=(row, col) == last))
            ]
        felt = _LAST_MOVE if (row, col) == last else _FELT[(row + col) % 2 * (size > 1)]
        if mark:
            text = "* " if size == 1 else (mark * (part == (size - 1) // 2)).center(2 * size)
            return [Segment(text, Style(color=_MARK, bgcolor=felt, bold=True))]
        return _square(color, felt, size, part)

    return [
        [segment for col in range(len(squares)) for segment in square(row, col, part)]
        for row, squares in enumerate(grid)
        for part in range(size)
    ]


@cache
def _square(color: str | None, felt: str, size: int, part: int) -> Line:
    text = _DISCS[size][part]
    if color is None:
        return [Segment("· " if size == 1 else " " * len(text), Style(color=_DOT, bgcolor=felt))]
    upright, reverse = (
        Style(color=_INK[color], bgcolor=felt),
        Style(color=felt, bgcolor=_INK[color]),
    )
    cells = (Segment(c.replace("█", " "), reverse if c in "▂█" else upright) for c in text)
    return list(Segment.simplify(cells))
