"""A scene in a terminal. A cell of size n is n rows high and 2n columns wide."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from referee.games.scene import Cell, Piece, Place, Scene
from referee.views.diagram import Diagram
from referee.views.terminal.console import Colors
from referee.views.terminal.pieces import artist_of, drawing
from referee.views.terminal.styled_lines import Line

Marks = Mapping[Place, str]  # where a new piece may go, and the name of that move


class _Ground(NamedTuple):
    """Cells are light, then dark. All are middle tones, since a piece has no outline."""

    cells: tuple[str, str]
    touched: tuple[str, str]
    dot: str = ""  # on an empty cell, where the cells could not be told apart


# Left to find the nearest colour, a terminal would make both tints the same.
_GROUNDS = {
    ("felt", Colors.ALL): _Ground(("#1f7a43", "#23884b"), ("#c9a227",) * 2, "#4fae76"),
    ("felt", Colors.MANY): _Ground(("color(29)", "color(35)"), ("color(178)",) * 2, "color(78)"),
    ("felt", Colors.FEW): _Ground(("green", "green"), ("yellow", "yellow"), "black"),
    ("wood", Colors.ALL): _Ground(("#b8926a", "#94704c"), ("#a9a83f", "#8b8c2c")),
    ("wood", Colors.MANY): _Ground(("color(137)", "color(94)"), ("color(142)", "color(100)")),
    ("wood", Colors.FEW): _Ground(("cyan", "green"), ("yellow", "yellow")),
}
_GROUNDS |= {("slate", colors): _GROUNDS["wood", colors] for colors in Colors if colors}
_ALERTS = {Colors.ALL: "#d9402f", Colors.MANY: "red3", Colors.FEW: "red"}
_MARKS = {Colors.ALL: "#ffe680", Colors.MANY: "wheat1", Colors.FEW: "black"}


def sizes(scene: Scene, colors: Colors) -> tuple[int, ...]:
    """Smallest first."""
    return artist_of(scene.token).SIZES if colors else (1,)


def token(diagram: Diagram, color: str, colors: Colors) -> Line:
    """One small piece, for a legend."""
    piece = diagram.token(color)
    if not colors:
        return [Segment(_letter(diagram, piece))]
    ground = _GROUNDS[diagram.ground, colors].cells[0]
    return drawing(piece.kind, diagram.shades[color], ground, colors, 1, 0)


def board_lines(
    diagram: Diagram, size: int, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    rows = 1 + int(max(cell.place[0] for cell in diagram.scene.cells))
    lines: list[Line] = [[] for _ in range(size * rows)]
    for cell in sorted(diagram.scene.cells, key=lambda cell: cell.place):
        mark = marks.get(cell.place, "") if marks else ""
        for part in range(size):
            lines[size * int(cell.place[0]) + part] += _cell(
                diagram, cell, mark, colors, size, part
            )
    return lines


def _cell(diagram: Diagram, cell: Cell, mark: str, colors: Colors, size: int, part: int) -> Line:
    piece, is_touched = diagram.pieces.get(cell.place), cell.place in diagram.touched
    if not colors:
        return [Segment("* " if mark else _letter(diagram, piece), Style(reverse=is_touched))]
    palette, is_middle = _GROUNDS[diagram.ground, colors], part == (size - 1) // 2
    ground = (palette.touched if is_touched else palette.cells)[cell.tint == "dark"]
    if mark:
        text = "* " if size == 1 else (mark * is_middle).center(2 * size)
        return [
            Segment(text, Style(color=_MARKS[colors], bgcolor=ground, bold=colors > Colors.FEW))
        ]
    if piece:
        ground = _ALERTS[colors] if piece.alert else ground
        return drawing(piece.kind, diagram.shade(piece.owner), ground, colors, size, part)
    has_dot = palette.dot and is_middle and (size == 1 or len(set(palette.cells)) == 1)
    return _empty(palette.dot if has_dot else "", ground, size)


@cache
def _empty(dot: str, ground: str, size: int) -> Line:
    text = ("·" if dot else "").rjust(size).ljust(2 * size)
    return [Segment(text, Style(color=dot or None, bgcolor=ground))]


def _letter(diagram: Diagram, piece: Piece | None) -> str:
    if not piece:
        return ". "
    return f"{artist_of(piece.kind).letter(piece.kind, diagram.shade(piece.owner))} "
