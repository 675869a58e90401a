"""Chessmen on light and dark squares: as characters at the smallest size, and then as blocks."""

from functools import cache

from rich.segment import Segment
from rich.style import Style

from referee.games import Square
from referee.games.base import CHESSMEN
from referee.views.diagram import Diagram
from referee.views.terminal.styled_lines import Line

# Light, then dark. All are middle tones, since a chessman has no outline.
_WOOD = ("#b8926a", "#94704c")
_LAST_MOVE = ("#a9a83f", "#8b8c2c")
_CHECK = "#d9402f"
_INK = {"black": "#000000", "white": "#ffffff"}

_LETTERS = dict(zip(CHESSMEN, "KQRBNP", strict=True))
# The solid pawn is also an emoji, which some terminals draw wide and in a colour of their own.
_FIGURINES = dict(zip(CHESSMEN, "♚♛♜♝♞♙", strict=True))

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


def token(shade: str, colored: bool) -> Line:
    king = f"{shade} king"
    return _square(king, _WOOD[0], 1, 0) if colored else [Segment(_letter(king))]


def square(diagram: Diagram, at: Square, size: int, part: int, colored: bool) -> Line:
    piece, is_last = diagram.grid[at[0]][at[1]], at in (diagram.origin, diagram.landing)
    if not colored:
        return [Segment(_letter(piece), Style(reverse=is_last))]
    ground = (_LAST_MOVE if is_last else _WOOD)[diagram.is_dark(*at)]
    return _square(piece, _CHECK if at == diagram.check else ground, size, part)


def _letter(piece: str | None) -> str:
    if piece is None:
        return ". "
    shade, kind = piece.split()
    letter = _LETTERS.get(kind, kind[0])
    return f"{letter.upper() if shade == 'white' else letter.lower()} "


@cache
def _square(piece: str | None, ground: str, size: int, part: int) -> Line:
    if piece is None:
        return [Segment("  " * size, Style(bgcolor=ground))]
    shade, kind = piece.split()
    upright = Style(color=_INK[shade], bgcolor=ground)
    if size == 1 or kind not in CHESSMEN:
        text = _FIGURINES.get(kind, kind[0].upper()) if part == size // 2 else ""
        return [Segment(text.rjust(size).ljust(2 * size), upright)]
    # A space fills its cell in every font, and a full block may not.
    solid = Segment(" ", Style(bgcolor=_INK[shade]))
    top, bottom = _dots(kind, size)[2 * part : 2 * part + 2]
    blocks = (_QUADRANTS[int(top[n : n + 2] + bottom[n : n + 2], 2)] for n in range(0, 4 * size, 2))
    return list(Segment.simplify(solid if c == "█" else Segment(c, upright) for c in blocks))


def _dots(kind: str, size: int) -> list[str]:
    """Each row as ones and zeros."""
    bands = _DRAWINGS[size].replace("#", "1").replace(".", "0").strip().split("\n\n")
    drawings = [
        list(rows)
        for band in bands
        for rows in zip(*map(str.split, band.splitlines()), strict=True)
    ]
    return drawings[CHESSMEN.index(kind)]
