"""A board of discs, at five sizes."""

from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from referee.games import Square
from referee.views.diagram import Diagram
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line

# For each size, the characters of a disc. "▂" and "█" stand for their reverse: a top-aligned
# block, and a space, which fills its cell in every font.
_DISCS = {
    1: ("● ",),
    2: ("▗▆▆▖", "▝▂▂▘"),
    3: (" ▗▄▄▖ ", " ████ ", " ▝▀▀▘ "),
    4: ("  ▄▄▄▄  ", " ██████ ", " ██████ ", "  ▀▀▀▀  "),
    5: ("   ▄▄▄▄   ", " ▟██████▙ ", " ████████ ", " ▜██████▛ ", "   ▀▀▀▀   "),
}
_WITHOUT_COLOR = {"black": "X ", "white": "O ", None: ". "}

SIZES = tuple(_DISCS)


class _Palette(NamedTuple):
    felt: tuple[str, str]
    dot: str
    last_move: str
    mark: str
    black: str
    white: str


# Left to find the nearest colour, a terminal would make both felts the same.
_PALETTES = {
    Colors.ALL: _Palette(
        ("#1f7a43", "#23884b"), "#4fae76", "#c9a227", "#ffe680", "#000000", "#ffffff"
    ),
    Colors.MANY: _Palette(
        ("spring_green4", "color(35)"), "color(78)", "color(178)", "wheat1", "grey0", "grey100"
    ),
    Colors.FEW: _Palette(("green", "green"), "black", "yellow", "black", "black", "bright_white"),
}


def token(shade: str, colors: Colors) -> Line:
    if not colors:
        return [Segment(_WITHOUT_COLOR[shade])]
    return _square(shade, _PALETTES[colors].felt[0], colors, 1, 0)


def square(diagram: Diagram, at: Square, size: int, part: int, colors: Colors, mark: str) -> Line:
    shade, is_last = diagram.grid[at[0]][at[1]], at in (diagram.origin, diagram.landing)
    if not colors:
        return [Segment("* " if mark else _WITHOUT_COLOR[shade], Style(reverse=is_last))]
    palette = _PALETTES[colors]
    felt = palette.last_move if is_last else palette.felt[sum(at) % 2]
    if mark:
        text = "* " if size == 1 else (mark if part == (size - 1) // 2 else "").center(2 * size)
        return [Segment(text, Style(color=palette.mark, bgcolor=felt, bold=colors > Colors.FEW))]
    return _square(shade, felt, colors, size, part)


@cache
def _square(shade: str | None, felt: str, colors: Colors, size: int, part: int) -> Line:
    palette = _PALETTES[colors]
    if shade is None:
        has_dot = (size == 1 or len(set(palette.felt)) == 1) and part == (size - 1) // 2
        text = ("·" * has_dot).rjust(size).ljust(2 * size)
        return [Segment(text, Style(color=palette.dot, bgcolor=felt))]
    ink = getattr(palette, shade)
    upright, reverse = Style(color=ink, bgcolor=felt), Style(color=felt, bgcolor=ink)
    text = _DISCS[size][part]
    cells = (Segment(c.replace("█", " "), reverse if c in "▂█" else upright) for c in text)
    return list(Segment.simplify(cells))
