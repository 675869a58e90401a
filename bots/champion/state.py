"""All the memory that the search uses, as one record that Python and the compiled core share."""

import numpy as np
from network import LAYERS, PHASES, WIDTH
from patterns import DISC_SHAPES, MOVE_SHAPES, ROWS

DISC = 8  # scores are whole numbers of this many to a disc
INFINITY = 65 * DISC
NO_MOVE = 64
EXACT = 99  # the caution at which nothing is pruned by guesswork
BUCKETS = 1 << 20  # of 64 bytes each
GUESSES = 1 << 16  # few enough to stay in the processor's cache

STATE = np.dtype(
    [
        ("table", np.int64, 8 * BUCKETS),
        ("guesses", np.int64, GUESSES),  # the latest evaluations
        ("disc_numbers", np.uint16, 8 * 256 * DISC_SHAPES.lanes),
        ("move_numbers", np.uint16, 8 * 256 * MOVE_SHAPES.lanes),
        ("features", np.uint16, 64),
        ("rows", np.int16, ROWS * WIDTH),
        ("layers", LAYERS, PHASES),
        ("errors", np.int64, 64 * 64),  # of ProbCut's guesses, by empty squares and depth
        ("history", np.int64, 64 * 64),  # how often a move was enough, by empty squares and square
        # A list of moves for each number of empty squares, since no two are in use at once.
        ("moves", np.int64, 64 * 64),
        ("flips", np.int64, 64 * 64),
        ("nodes", np.int64),
        ("caution", np.int64),  # in tenths of a standard error
        ("age", np.int64),  # counts the searches, so that old entries in the table give way
        ("root", np.int64),  # the occupied squares where the search began
        ("best_move", np.int64),  # there
        ("is_time_up", np.int64),  # the address of a function
        ("next_look", np.int64),  # the node at which to call it
        ("is_stopped", np.int64),
    ],
    align=True,
)


class State:
    """Stands for that record in the core's annotations."""
