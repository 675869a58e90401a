"""Chessmen: as letters at the smallest size, and then as blocks."""

from rich.segment import Segment
from rich.style import Style

from referee.games.scene import CHESSMEN
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line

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


def letter(kind: str, shade: str) -> str:
    return _LETTERS[kind] if shade == "white" else _LETTERS[kind].lower()


def drawing(
    kind: str, ink: str, other_ink: str, ground: str, colors: Colors, size: int, part: int
) -> Line:
    # With few colours, bold black would be grey.
    upright = Style(color=ink, bgcolor=ground, bold=size == 1 and colors > Colors.FEW)
    if size == 1:
        return [Segment(f"{_PAWN if kind == 'pawn' else _LETTERS[kind]} ", upright)]
    # A space fills its cell in every font, and a full block may not.
    solid = Segment(" ", Style(bgcolor=ink))
    top, bottom = _dots(kind, size)[2 * part : 2 * part + 2]
    blocks = (_QUADRANTS[int(top[n : n + 2] + bottom[n : n + 2], 2)] for n in range(0, 4 * size, 2))
    cells = [solid if c == "█" else Segment(c, upright) for c in blocks]
    if (size, part) == (2, 1) and kind != "pawn":  # so few dots cannot tell them apart
        cells[1:3] = Segment(_LETTERS[kind], Style(color=other_ink, bgcolor=ink)), solid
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
