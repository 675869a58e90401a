"""The shapes that the evaluation looks at.

Each shape lies on the board in several places. What stands on its squares, read as a number in base
3 (0 empty, 1 the mover's, 2 the other's), picks a weight. All places of a shape share its weights.
"""

import numpy as np

SHAPES = [
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",  # a corner
    "a5 a4 a3 a2 a1 b2 b1 c1 d1 e1",  # a corner, along both edges
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",  # an edge, with the squares diagonal to its corners
    "a1 c1 d1 c2 d2 e2 f2 e1 f1 h1",  # the middle of an edge, with the row behind it
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
]
PHASES, PLIES_A_PHASE = 14, 4
WEIGHTS_A_DISC = 32  # weights are whole numbers of this many to a disc
LANES = 48  # the places, rounded up to whole vectors


def _images(shape: str) -> list[tuple[int, ...]]:
    """Its squares under each rotation and reflection of the board."""
    squares = [8 * (int(rank) - 1) + "abcdefgh".index(file) for file, rank in shape.split()]
    board = np.arange(64).reshape(8, 8)
    views = [np.rot90(side, turns).ravel() for side in (board, board.T) for turns in range(4)]
    return [tuple(view[squares].tolist()) for view in views]


_IMAGES = [_images(shape) for shape in SHAPES]
_STARTS = np.cumsum([0, *(3 ** len(images[0]) for images in _IMAGES)])
_PLACES = [
    (start, squares)
    for start, images in zip(_STARTS, _IMAGES, strict=False)
    for squares in {frozenset(image): image for image in reversed(images)}.values()
]
STARTS = np.array([start for start, _ in _PLACES])  # where each place's weights begin

# After the shapes come weights for the number of moves of each side, and of empty squares.
OWN_MOVES, OTHER_MOVES, EMPTIES, WEIGHTS = (int(_STARTS[-1]) + 64 * n for n in range(4))


def row_indices() -> np.ndarray:
    """For each row and each set of discs in it, what those discs add to every place's number."""
    powers = np.zeros((64, LANES), np.uint16)
    for place, (_, squares) in enumerate(_PLACES):
        powers[list(squares), place] = 3 ** np.arange(len(squares))
    discs = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint16)
    return discs @ powers.reshape(8, 8, LANES)


def mirror_classes() -> np.ndarray:
    """Numbers the weights so that two which are mirror images get the same number."""
    twins = np.arange(WEIGHTS)
    for start, (squares, *images) in zip(_STARTS, _IMAGES, strict=False):
        mirror = next(i for i in images if set(i) == set(squares) and i != squares)
        numbers = np.arange(3 ** len(squares)).reshape([3] * len(squares), order="F")
        mirrored = numbers.transpose([squares.index(square) for square in mirror])
        twins[start : start + numbers.size] = start + np.minimum(numbers, mirrored).ravel("F")
    return np.cumsum(twins == np.arange(WEIGHTS))[twins] - 1
