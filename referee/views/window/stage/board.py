"""Where the squares are, and which of them, or which piece, lies under the pointer."""

from collections.abc import Mapping
from math import floor, sqrt
from typing import NamedTuple

import numpy as np

from referee.games import Square
from referee.views.window.stage.camera import Array, Ray

FRAME = 0.55  # the width of the border
THICKNESS = 0.32
_PIECE_RADIUS = 0.27  # between a piece's foot and its neck, so that it hides little behind it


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

    def pick(self, ray: Ray, heights: Mapping[Square, float]) -> Square | None:
        """That of the nearest piece in the ray's way, or else the square that it meets."""
        hits = {
            square: distance
            for square, height in heights.items()
            if (distance := _distance_to_piece(ray, self.centre(square), height)) is not None
        }
        return min(hits, key=hits.__getitem__) if hits else self.square_at(ray.at_height(0))


def _distance_to_piece(ray: Ray, foot: Array, height: float) -> float | None:
    """The piece is taken for an upright cylinder."""
    x, y, z = ray.origin - foot
    dx, dy, dz = ray.direction
    level, half = dx * dx + dz * dz, x * dx + z * dz
    spread = half * half - level * (x * x + z * z - _PIECE_RADIUS**2)
    if spread <= 0:
        return None
    enters, leaves = (-half - sqrt(spread)) / level, (-half + sqrt(spread)) / level
    low, high = sorted((y + enters * dy, y + leaves * dy))
    return float(enters) if leaves > 0 and low <= height and high >= 0 else None
