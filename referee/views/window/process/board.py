"""Where the squares are."""

from math import floor
from typing import NamedTuple

import numpy as np

from referee.games import Square
from referee.views.window.process.camera import Array

FRAME = 0.55  # the width of the border
THICKNESS = 0.32


class Board(NamedTuple):
    rows: int
    columns: int

    @property
    def half_size(self) -> tuple[float, float]:
        """In x and z, with the frame."""
        return self.columns / 2 + FRAME, self.rows / 2 + FRAME

    def centre(self, square: Square) -> Array:
        row, column = square
        return np.array([column - (self.columns - 1) / 2, 0, row - (self.rows - 1) / 2])

    def square_at(self, point: Array | None) -> Square | None:
        if point is None:
            return None
        row, column = floor(point[2] + self.rows / 2), floor(point[0] + self.columns / 2)
        return (row, column) if 0 <= row < self.rows and 0 <= column < self.columns else None
