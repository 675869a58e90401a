"""Sets of squares. Bit 8 * row + col stands for a square, so bit 0 is a1."""

from collections.abc import Callable

import numpy as np


def squares_where(test: Callable[[int, int], bool]) -> int:
    bits = sum(1 << square for square in range(64) if test(*divmod(square, 8)))
    return bits - (bits >> 63 << 64)


def _ray(square: int, down: int, right: int) -> int:
    row, col = divmod(square, 8)
    steps = {(row + down * n, col + right * n) for n in range(1, 8)}
    return squares_where(lambda *other: other in steps)


def _quadrant(square: int) -> int:
    return squares_where(lambda row, col: (row // 4, col // 4) == (square // 32, square % 8 // 4))


INNER_COLUMNS = squares_where(lambda row, col: 0 < col < 7)
INNER_ROWS = squares_where(lambda row, col: 0 < row < 7)
NOT_COLUMN_A = squares_where(lambda row, col: col > 0)
NOT_COLUMN_H = squares_where(lambda row, col: col < 7)
CORNERS = ~INNER_COLUMNS & ~INNER_ROWS

# The four directions that shifts of 1, 8, 7 and 9 bits lead in, and then their opposites.
_DIRECTIONS = [(0, 1), (1, 0), (1, -1), (1, 1), (0, -1), (-1, 0), (-1, 1), (-1, -1)]
RAYS = np.array([_ray(square, *way) for square in range(64) for way in _DIRECTIONS], np.int64)
QUADRANTS = np.array([_quadrant(square) for square in range(64)], np.int64)


def _last_flips(place: int, line: int) -> int:
    """On a line of 8 whose bits are the mover's discs, and which is full but for this place."""
    own = [n for n in range(8) if line >> n & 1]
    before = max((n for n in own if n < place), default=place - 1)
    after = min((n for n in own if n > place), default=place + 1)
    return after - before - 2


LAST_FLIPS = np.array([[_last_flips(n, line) for line in range(256)] for n in range(8)], np.int8)
DIAGONALS = (RAYS.reshape(64, 8)[:, 2:4] | RAYS.reshape(64, 8)[:, 6:8]).copy()
