"""What is written where on the board: names, labels, counts, and a game that is only text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from referee.games.scene import Cell, Scene
from referee.text import one_line, printable
from referee.views.diagram import Diagram
from referee.views.window.process.board import SLATE, Board
from referee.views.window.process.layout import shape_of
from referee.views.window.process.paints import WHITE, Color, is_pale
from referee.views.window.process.pieces import Figure
from referee.views.window.process.shapes import CARD, manner_of
from referee.views.window.process.surface import Surface

_GILT, _DARK, _RED = (226, 196, 138, 255), (36, 24, 16, 255), (190, 24, 24, 255)
_LONGEST = 24
_COLUMNS, _LINES = 80, 30  # of a game that is only text


class Style(NamedTuple):
    size: float  # in cells
    color: Color
    room: float = 0.9  # it is made smaller if it is wider
    is_badge: bool = False  # on a dark plate, which no piece hides
    is_typed: bool = False  # with all letters of one width


class Inscription(NamedTuple):
    text: str
    style: Style
    spot: Sequence[float]
    nearer: float = 0  # than that spot, to whichever end of the board it is read from


def on_board(diagram: Diagram, board: Board, surface: Surface) -> list[Inscription]:
    scene = diagram.scene
    if not scene.cells:
        return list(_typed(scene.text, _DARK if surface.is_pale_at(np.zeros(3)) else WHITE))
    written = list(_names(scene, board))
    written += (_label(cell, diagram, board, surface) for cell in scene.cells if cell.label)
    for place, piece in diagram.pieces.items():
        cell = board.cells[place]
        has_no_face = not manner_of(shape_of(piece, cell.shape)).top
        words = f"{piece.text * has_no_face} {'' if piece.count is None else piece.count}".strip()
        if words:
            style, nearer = Style(0.27, WHITE, is_badge=True), board.extent(cell)[1] - 0.06
            written.append(Inscription(words, style, board.centre(place).tolist(), nearer))
    return [each._replace(text=one_line(each.text, _LONGEST)) for each in written]


def on_figures(figures: list[Figure]) -> Iterator[Inscription]:
    for figure in (figure for figure in figures if figure.look.text):
        look, ((x, y, z), size, turned) = figure.look, figure.pose
        if size == figure.rest.size and not turned:
            is_red = look.shape == CARD and any(suit in look.text for suit in "♥♦")
            ink = (_RED if is_red else _DARK) if is_pale(look.upper) else WHITE
            height = y + size * (manner_of(look.shape).top or 0)
            style = Style(0.44 * size, ink, 0.56 * size)
            yield Inscription(one_line(look.text, _LONGEST), style, (x, height, z))


def _names(scene: Scene, board: Board) -> Iterator[Inscription]:
    """On the frame, at both ends of each row and column."""
    places, style = sorted(board.cells), Style(0.29 if max(board.half_size) < 6 else 0.38, _GILT)
    rows = sorted({row for row, _ in places})
    if len(rows) != len(scene.rows):  # cells on half steps, such as stores, make no row
        rows = [row for row in rows if not (row - rows[0]) % 1]
    for name, row in zip(scene.rows, rows, strict=False):
        for way in (-1, 1):
            spot = board.on_frame(next(at for at in places if at[0] == row), way, 0)
            yield Inscription(name, style._replace(room=0.46), spot.tolist())
    every = sorted({column for _, column in places})
    for way, row in ((-1, rows[0]), (1, rows[-1])):
        columns = [column for its_row, column in places if its_row == row]
        columns = every if len(every) == len(scene.columns) else columns
        if way < 0 or len(columns) == len(scene.columns):
            for name, column in zip(scene.columns, columns, strict=False):
                yield Inscription(name, style, board.on_frame((row, column), 0, way).tolist())


def _label(cell: Cell, diagram: Diagram, board: Board, surface: Surface) -> Inscription:
    """In the middle of an empty cell. Otherwise beside it, or at its edge if it has neighbours."""
    spot, depth = board.centre(cell.place), board.extent(cell)[1]
    size, nearer = 0.26, 0.0
    way = 1 if spot[2] > 0.3 else -1  # away from the middle of the board
    outer, inner = (spot + np.array([0, 0, side * (depth + 0.17)]) for side in (way, -way))
    is_covered, is_pit = cell.place in diagram.pieces, cell.shape == "pit"
    goes_outside = cell.shape == "card" or not board.cell_at(inner)  # a card hides its cell's edge
    if cell.shape == "point":
        size, spot = 0.2, spot + np.array([0.42, 0, 0.42]) * board.room(cell.place)
    elif not board.cell_at(outer) and (is_pit or (is_covered and goes_outside)):
        is_at_edge = board.half_size[1] - abs(outer[2]) < 0.75
        spot = board.on_frame(cell.place, 0, way) if is_at_edge else outer
    elif is_covered:
        size, nearer = 0.15, depth - 0.08
    ink = _DARK if surface.is_pale_at(spot) else _GILT
    room = 0.7 if cell.shape == "card" else 0.9
    return Inscription(cell.label, Style(size, ink, room), spot.tolist(), nearer)


def _typed(text: str, ink: Color) -> Iterator[Inscription]:
    lines = [
        line[start : start + _COLUMNS]
        for line in printable(text[: 4 * _COLUMNS * _LINES]).expandtabs().splitlines()
        for start in range(0, len(line) or 1, _COLUMNS)
    ]
    lines[_LINES:] = ["…"] * bool(lines[_LINES:])
    width = max([1, *map(len, lines)])
    size = min(0.55, (SLATE[0] - 0.5) / (0.62 * width), (SLATE[1] - 0.4) / (1.2 * len(lines) or 1))
    style = Style(size, ink, SLATE[0], is_typed=True)
    for number, line in enumerate(lines):
        nearer = 1.2 * size * (number - (len(lines) - 1) / 2)
        yield Inscription(line.ljust(width, "\N{NO-BREAK SPACE}"), style, (0, 0, 0), nearer)
