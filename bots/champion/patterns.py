"""What the evaluation sees of a position: its features, each of which picks a row of weights.

Most are shapes, and each shape lies on the board in several places. What stands on its squares is
read as a number, with a digit for each square. All places of a shape share its rows.
"""

import numpy as np

LANES = 16  # places are numbered this many at once


def _images(shape: str) -> list[tuple[int, ...]]:
    """Its squares under each rotation and reflection of the board."""
    squares = [8 * (int(rank) - 1) + "abcdefgh".index(file) for file, rank in shape.split()]
    board = np.arange(64).reshape(8, 8)
    views = [np.rot90(side, turns).ravel() for side in (board, board.T) for turns in range(4)]
    return [tuple(view[squares].tolist()) for view in views]


def _places(shape: str) -> list[tuple[int, ...]]:
    return list({frozenset(image): image for image in reversed(_images(shape))}.values())


def _twins(shape: str, base: int) -> np.ndarray:
    """For each number, the lower of it and of its mirror image in the same place."""
    squares, *images = _images(shape)
    mirror = next((i for i in images if set(i) == set(squares) and i != squares), squares)
    numbers = np.arange(base ** len(squares)).reshape([base] * len(squares), order="F")
    mirrored = numbers.transpose([squares.index(square) for square in mirror])
    return np.minimum(numbers, mirrored).ravel("F")


class Shapes:
    """Those whose digits mean the same."""

    def __init__(self, base: int, *shapes: str) -> None:
        self.base = base
        self.places = [place for shape in shapes for place in _places(shape)]
        self.lanes = -(-len(self.places) // LANES) * LANES
        self.tables = [(len(_places(shape)), _twins(shape, base)) for shape in shapes]

    def numbers(self) -> np.ndarray:
        """For each rank, and each set of squares in it: every place's number, if those are ones."""
        powers = np.zeros((64, self.lanes), np.uint16)
        for lane, squares in enumerate(self.places):
            powers[list(squares), lane] = self.base ** np.arange(len(squares))
        sets = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint16)
        return (sets @ powers.reshape(8, 8, -1)).ravel()


# 0 is an empty square, 1 the mover's disc, and 2 the other's.
DISC_SHAPES = Shapes(
    3,
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",  # a corner
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",  # a corner, as a triangle
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",  # an edge, with the squares diagonal to its corners
    "a1 c1 d1 c2 d2 e2 f2 e1 f1 h1",  # the middle of an edge, with the rank behind it
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
)
# Who can play on a square depends on discs far away, so these shapes are told. 0 is nobody, 1 the
# mover, 2 the other and 3 both. 4 is the mover's disc, and 5 the other's.
MOVE_SHAPES = Shapes(6, "a1 b1 c1 d1 b2 c2", "c1 d1 e1 c2 d2 e2")
MOST_MOVES = 31

# For each table of rows: how many features pick from it, and which of its rows are twins.
_TABLES = [
    *DISC_SHAPES.tables,
    *MOVE_SHAPES.tables,
    (1, np.arange((MOST_MOVES + 1) ** 2)),  # by how many moves each side has
    (1, np.arange(65)),  # by how many squares are empty
]
*_STARTS, ROWS = np.cumsum([0, *(len(twins) for _, twins in _TABLES)]).tolist()
STARTS = np.repeat(_STARTS, [features for features, _ in _TABLES])  # of each feature's table


def mirror_classes() -> np.ndarray:
    """Numbers the rows so that two which are mirror images get the same number."""
    twins = np.concatenate([start + t for start, (_, t) in zip(_STARTS, _TABLES, strict=True)])
    return np.cumsum(twins == np.arange(ROWS))[twins] - 1
