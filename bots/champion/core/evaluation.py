"""Guesses a position's final margin: a sum of trained weights, one for each pattern on it."""

from numba import uint64
from patterns import (
    EMPTIES,
    LANES,
    OTHER_MOVES,
    OWN_MOVES,
    PHASES,
    PLIES_A_PHASE,
    STARTS,
    WEIGHTS,
    WEIGHTS_A_DISC,
)
from state import DISC, State

from core.board import final_margin, legal_moves
from core.machine import compiled, count
from core.vectors import load, store


@compiled
def evaluate(state: State, own: int, other: int) -> int:
    state.nodes += 1
    own_moves, other_moves, sign = legal_moves(own, other), legal_moves(other, own), 1
    if not own_moves:
        if not other_moves:
            return DISC * final_margin(own, other)
        own, other, own_moves, other_moves, sign = other, own, other_moves, 0, -1

    # Every pattern's number at once, a row at a time. That is as quick as updating them by move.
    ones = load(state.row_indices, LANES * (own & 255))
    twos = load(state.row_indices, LANES * (other & 255))
    for row in range(1, 8):
        ones += load(state.row_indices, LANES * (256 * row + (own >> 8 * row & 255)))
        twos += load(state.row_indices, LANES * (256 * row + (other >> 8 * row & 255)))
    store(state.indices, 0, ones + twos + twos)

    empties = count(~(own | other))
    # An unsigned index saves numba's test for counting from the end.
    phase = uint64(WEIGHTS * min(max(60 - empties, 0) // PLIES_A_PHASE, PHASES - 1))
    weights = state.weights
    total = weights[phase + uint64(EMPTIES + empties)] + WEIGHTS_A_DISC // DISC // 2
    total += weights[phase + uint64(OWN_MOVES + count(own_moves))]
    total += weights[phase + uint64(OTHER_MOVES + count(other_moves))]
    for place in range(len(STARTS)):
        total += weights[phase + uint64(STARTS[place] + state.indices[place])]
    # A guess is never as good as the best result.
    return sign * max(min(total // (WEIGHTS_A_DISC // DISC), 64 * DISC - 1), 1 - 64 * DISC)
