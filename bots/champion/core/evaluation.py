"""Guesses a position's final margin, with the network that `network.py` describes."""

from network import DISCS_A_UNIT, HIDDEN, ROW_UNIT, WIDTH
from numba import float32, int16
from patterns import STARTS
from state import DISC, GUESSES, State

from core.board import final_margin, legal_moves
from core.features import list_features, phase_of
from core.machine import compiled, inlined
from core.table import scrambled
from core.vectors import as_floats, load, positive, total


@inlined
def _network(state: State, phase: int) -> int:
    rows, features, layers = state.rows, state.features, state.layers[phase]
    sums = load(rows, WIDTH * features[0], WIDTH)
    for place in range(1, len(STARTS)):
        sums += load(rows, WIDTH * (STARTS[place] + features[place]), WIDTH)
    active = as_floats(positive(sums)) * (1 / ROW_UNIT)
    inputs = active * active
    output = total(inputs * load(layers.direct, 0, WIDTH))
    for unit in range(HIDDEN):
        level = total(inputs * load(layers.hidden, WIDTH * unit, WIDTH)) + layers.bias[unit]
        output += max(level, float32(0)) * layers.output[unit]
    # A guess is never as good as the best result.
    return max(min(round(output * float32(DISCS_A_UNIT * DISC)), 64 * DISC - 1), 1 - 64 * DISC)


@compiled
def _guess(state: State, own: int, other: int) -> int:
    own_moves, other_moves, sign = legal_moves(own, other), legal_moves(other, own), 1
    if not own_moves:
        if not other_moves:
            return DISC * final_margin(own, other)
        own, other, own_moves, other_moves, sign = other, own, other_moves, 0, -1
    list_features(state, own, other, own_moves, other_moves)
    return sign * _network(state, phase_of(own, other))


@inlined
def evaluate(state: State, own: int, other: int) -> int:
    """A search meets many positions twice, so each score is kept, under 48 bits of a key."""
    state.nodes += 1
    key = scrambled(own, other)
    slot = key >> 48 & GUESSES - 1
    if (state.guesses[slot] ^ key << 16) >> 16:
        state.guesses[slot] = key << 16 | _guess(state, own, other) & 0xFFFF
    return int16(state.guesses[slot])
