"""Chessmen on light and dark squares: as letters at the smallest size, and then as blocks."""

from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from referee.games import Square
from referee.games.base import CHESSMEN
from referee.views.diagram import Diagram
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line


class _Palette(NamedTuple):
    """Squares are light, then dark. All are middle tones, since a chessman has no outline."""

    wood: tuple[str, str]
    last_move: tuple[str, str]
    check: str
    black: str
    white: str


_PALETTES = {
    Colors.ALL: _Palette(
        ("#b8926a", "#94704c"), ("#a9a83f", "#8b8c2c"), "#d9402f", "#000000", "#ffffff"
    ),
    Colors.MANY: _Palette(
        ("color(137)", "color(94)"), ("color(142)", "color(100)"), "red3", "grey0", "grey100"
    ),
    Colors.FEW: _Palette(("cyan", "green"), ("yellow", "yellow"), "red", "black", "bright_white"),
}
# In one character cell, the figurines of king, queen and bishop look alike.
_LETTERS = dict(zip(CHESSMEN, "KQRBNP", strict=True))
_PAWN = "♙"  # the solid one is also an emoji, which some terminals draw wide

# In the order of CHESSMEN. Each character on the screen holds two by two of these dots.
_DRAWINGS = {
    2: """
        ...##... .#.##.#. ........ ....#... ....#... ........
        .######. ..####.. .##..##. ...###.. .#####.. ...##...
        ...##... ...##... .######. ...##... ...###.. ...##...
        ..####.. .######. .######. ..####.. ..#####. ..####..
    """,
    3: """
        .....##..... ............ ............ ............ ............ ............
        ...######... .#..#..#..#. ..##.##.##.. .....##..... .....###.... ............
        .....##..... .##.####.##. ..########.. ...###.##... ...##.####.. .....##.....
        ..########.. ..########.. ....####.... ...######... .#########.. ....####....
        ...######... ....####.... ....####.... .....##..... .....#####.. .....##.....
        ..########.. ..########.. ..########.. ..########.. ...#######.. ...######...
    """,
    4: """
        .......##....... ................ ................
        .....######..... .....#....#..... ................
        .......##....... .##..##..##..##. ...##..##..##...
        ..####.##.####.. ..##.##..##.##.. ...##########...
        ..############.. ...##########... .....######.....
        ....########.... .....######..... .....######.....
        ...##########... ...##########... ...##########...
        ................ ................ ................

        ................ ................ ................
        .......##....... .......#.##..... ................
        .....####.#..... .....#######.... .......##.......
        ....####.###.... ...###.######... ......####......
        .....######..... ..####..#####... .......##.......
        .......##....... ......#######... ......####......
        ...##########... ....#########... ....########....
        ................ ................ ................
    """,
}
_QUADRANTS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"

SIZES = (1, *_DRAWINGS)


def token(shade: str, colors: Colors) -> Line:
    king = f"{shade} king"
    return (
        _square(king, _PALETTES[colors].wood[0], colors, 1, 0)
        if colors
        else [Segment(_letter(king))]
    )


def square(diagram: Diagram, at: Square, size: int, part: int, colors: Colors) -> Line:
    piece, is_last = diagram.grid[at[0]][at[1]], at in (diagram.origin, diagram.landing)
    if not colors:
        return [Segment(_letter(piece), Style(reverse=is_last))]
    palette = _PALETTES[colors]
    ground = (palette.last_move if is_last else palette.wood)[diagram.is_dark(*at)]
    return _square(piece, palette.check if at == diagram.check else ground, colors, size, part)


def _letter(piece: str | None) -> str:
    if piece is None:
        return ". "
    shade, kind = piece.split()
    letter = _LETTERS.get(kind, kind[0])
    return f"{letter.upper() if shade == 'white' else letter.lower()} "


@cache
def _square(piece: str | None, ground: str, colors: Colors, size: int, part: int) -> Line:
    if piece is None:
        return [Segment("  " * size, Style(bgcolor=ground))]
    shade, kind = piece.split()
    palette, letter = _PALETTES[colors], _LETTERS.get(kind, kind[0].upper())
    ink, other_ink = (palette.black, palette.white)[:: 1 if shade == "black" else -1]
    # With few colours, bold black would be grey.
    upright = Style(color=ink, bgcolor=ground, bold=size == 1 and colors > Colors.FEW)
    if size == 1 or kind not in CHESSMEN:
        text = (_PAWN if kind == "pawn" else letter) if part == size // 2 else ""
        return [Segment(text.rjust(size).ljust(2 * size), upright)]
    # A space fills its cell in every font, and a full block may not.
    solid = Segment(" ", Style(bgcolor=ink))
    top, bottom = _dots(kind, size)[2 * part : 2 * part + 2]
    blocks = (_QUADRANTS[int(top[n : n + 2] + bottom[n : n + 2], 2)] for n in range(0, 4 * size, 2))
    cells = [solid if c == "█" else Segment(c, upright) for c in blocks]
    if (size, part) == (2, 1) and kind != "pawn":  # so few dots cannot tell them apart
        cells[1:3] = Segment(letter, Style(color=other_ink, bgcolor=ink)), solid
    return list(Segment.simplify(cells))


def _dots(kind: str, size: int) -> list[str]:
    """Each row as ones and zeros."""
    bands = _DRAWINGS[size].replace("#", "1").replace(".", "0").strip().split("\n\n")
    drawings = [
        list(rows)
        for band in bands
        for rows in zip(*map(str.split, band.splitlines()), strict=True)
    ]
    return drawings[CHESSMEN.index(kind)]
