"""Where the cells are, and the shape of the board under them."""

from math import floor
from typing import NamedTuple

import numpy as np

from referee.games.scene import Place
from referee.views.window.process.camera import Array
from referee.views.window.process.meshes import Mesh, skin

FRAME = 0.55  # the width of the border
THICKNESS = 0.32


class Board(NamedTuple):
    rows: int
    columns: int

    @property
    def half_size(self) -> tuple[float, float]:
        """In x and z, with the frame."""
        return self.columns / 2 + FRAME, self.rows / 2 + FRAME

    def centre(self, square: Place) -> Array:
        row, column = square
        return np.array([column - (self.columns - 1) / 2, 0, row - (self.rows - 1) / 2])

    def square_at(self, point: Array | None) -> Place | None:
        if point is None:
            return None
        row, column = floor(point[2] + self.rows / 2), floor(point[0] + self.columns / 2)
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None


def board_sides(board: Board) -> Mesh:
    """Below its top, with a bevel and a base."""
    x, z = board.half_size
    steps = [(0.1, -THICKNESS), (0.1, -0.09), (0, 0)]
    corners = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    rings = [[(a * (x + out), y, b * (z + out)) for a, b in corners] for out, y in steps]
    centre = [(0.001 * a, -THICKNESS, 0.001 * b) for a, b in corners]
    return skin(np.array([centre, *rings])).faceted()


def level_rectangle(x: float, y: float, z: float) -> Mesh:
    points = np.array([(x, y, z), (x, y, -z), (-x, y, -z), (-x, y, z)])
    return Mesh(points, [(0, 1, 2), (0, 2, 3)])
