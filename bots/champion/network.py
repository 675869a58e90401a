"""The shape of the evaluation's small neural network.

Each feature of a position picks a row of weights, and the rows are added up. The squares of the
positive sums are the inputs of a hidden layer, and both feed the output. All phases of the game
share the rows, and each has its own layers.
"""

import numpy as np

WIDTH, HIDDEN = 32, 8
PHASES, PLIES_A_PHASE = 14, 4
DISCS_A_UNIT = 16  # of the output
ROW_UNIT = 512  # rows hold whole numbers, of this many to one

LAYERS = np.dtype(
    [
        ("hidden", np.float32, HIDDEN * WIDTH),
        ("bias", np.float32, HIDDEN),
        ("output", np.float32, HIDDEN),
        ("direct", np.float32, WIDTH),  # from the inputs to the output
    ]
)
