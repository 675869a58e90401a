"""All the memory that the search uses, as one record that Python and the compiled core share."""

import numpy as np
from patterns import LANES, PHASES, WEIGHTS

DISC = 8  # scores are whole numbers of this many to a disc
INFINITY = 65 * DISC
NO_MOVE = 64
EXACT = 99  # the caution at which nothing is pruned by guesswork
BUCKETS = 1 << 20  # of 64 bytes each

STATE = np.dtype(
    [
        ("table", np.int64, 8 * BUCKETS),
        ("row_indices", np.uint16, 8 * 256 * LANES),
        ("indices", np.uint16, 64),
        ("weights", np.int16, PHASES * WEIGHTS),
        ("errors", np.int64, 64 * 64),  # of ProbCut's guesses, by empty squares and depth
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
