"""What stands where for a scene: a figure for each piece, each seed of a heap, and each wall."""

from math import atan2, cos, pi, sin
from typing import NamedTuple

import numpy as np

from referee.games.scene import BLOCK, CROWN, DISC, SEED, TILE, Piece, Place
from referee.views.diagram import Diagram
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array
from referee.views.window.process.paints import CARD_BACK, GOLD, IVORY, PEBBLES, Paint, paint_of
from referee.views.window.process.shapes import CARD, HEXAGONAL_BLOCK, SEED_RADIUS, WALL, manner_of

_LAYERS = (11, 8, 5, 2)  # the seeds that are shown in a heap, for each row of its cell's height
_TALLEST_STACK = 5
_GOLDEN_ANGLE = pi * (3 - 5**0.5)
_SHAPED_BY_CELL = {(TILE, "card"): CARD, (BLOCK, "hexagon"): HEXAGONAL_BLOCK}

Slot = tuple[Place, int]  # a cell, and a number from the bottom of its heap. A wall's is -1


class Look(NamedTuple):
    shape: str
    owner: str | None
    upper: Paint
    lower: Paint
    yaw: float = 0
    text: str = ""  # on its top


class Pose(NamedTuple):
    place: Array
    size: float = 1
    turned: float = 0  # about a level axis, in half turns: it is upside down at 1


def layout_of(diagram: Diagram, board: Board) -> dict[Slot, tuple[Look, Pose]]:
    layout, is_felt = {}, diagram.ground == "felt"
    for place, piece in diagram.pieces.items():
        look = _look(piece, diagram, board, is_felt)
        centre, size = board.centre(place), board.room(place)
        for number, offset in enumerate(_heap(piece, look.shape, board.cells[place].height)):
            if look.shape == SEED:
                paint = look.upper if piece.owner else PEBBLES[number % len(PEBBLES)]
                look = look._replace(upper=paint, lower=paint, yaw=number)
            layout[place, number] = look, Pose(centre + size * np.array(offset), size)
    for first, second, _, owner in (link for link in diagram.scene.links if link.kind == "wall"):
        start, end = diagram.places[first], diagram.places[second]
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        x, _, z = board.centre(end) - board.centre(start)
        paint = paint_of(diagram.shade(owner), WALL)
        size = 0.62 if board.cells[start].shape == "hexagon" else 1
        look = Look(WALL, owner, paint, paint, atan2(-z, x))
        layout[middle, -1] = look, Pose(board.centre(middle), size)
    return layout


def shape_of(piece: Piece, cell_shape: str) -> str:
    """Face down, it does not even show its kind."""
    kind = TILE if piece.face_down else piece.kind
    return _SHAPED_BY_CELL.get((kind, cell_shape), kind)


def _look(piece: Piece, diagram: Diagram, board: Board, is_felt: bool) -> Look:
    shape = shape_of(piece, board.cells[diagram.places[piece.cell]].shape)
    upper = lower = paint_of(diagram.shade(piece.owner), shape)
    seat = list(diagram.shades).index(piece.owner) if piece.owner else 0
    if shape == DISC and is_felt and piece.owner and piece.count is None:  # it can be turned over
        lower = paint_of(list(diagram.shades.values())[1 - seat], shape)
    elif shape == CROWN:
        upper = GOLD
    elif shape in (TILE, CARD):
        lower = lower if piece.owner else IVORY
        upper = CARD_BACK if piece.face_down else IVORY if shape == CARD else lower
    manner = manner_of(shape)
    yaw = 0 if manner.yaw is None else manner.yaw + pi * seat
    yaw += pi / 2 * (shape == HEXAGONAL_BLOCK and board.has_flat_tops)
    text = "◆" if piece.face_down else piece.text if manner.top else ""
    return Look(shape, piece.owner, upper, lower, yaw, text)


def _heap(piece: Piece, shape: str, rows: int) -> list[tuple[float, float, float]]:
    """Where each figure is, from the cell's centre. One more never moves those that are there."""
    count = 1 if piece.count is None else piece.count
    if shape != SEED:
        step = manner_of(shape).top or 0
        most = min(_TALLEST_STACK, int(0.9 / step)) if step else 1
        return [(0, step * level, 0) for level in range(min(count, most))]
    spots = []
    for level, seeds in enumerate(_LAYERS):
        for number in range(seeds * rows):
            radius, angle = 0.098 * ((number + 0.6) / rows) ** 0.5, _GOLDEN_ANGLE * number + level
            x, z = radius * cos(angle), radius * sin(angle) * rows * (1 + 0.2 * (rows > 1))
            spots.append((x, 1.1 * SEED_RADIUS * level, z))
    return spots[:count]
