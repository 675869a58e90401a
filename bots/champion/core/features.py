"""Lists a position's features, in the order of `patterns.py`."""

from network import PHASES, PLIES_A_PHASE
from patterns import DISC_SHAPES, MOST_MOVES, MOVE_SHAPES
from state import State

from core.machine import count, generic, inlined
from core.vectors import load, store

_DISC_LANES, _MOVE_LANES = DISC_SHAPES.lanes, MOVE_SHAPES.lanes
_FIRST_MOVE_PLACE = len(DISC_SHAPES.places)
_FIRST_COUNT = _FIRST_MOVE_PLACE + len(MOVE_SHAPES.places)


@inlined
def phase_of(own: int, other: int) -> int:
    return min(max(count(own | other) - 4, 0) // PLIES_A_PHASE, PHASES - 1)


@generic
def _numbers(table, lanes, ones):
    """Every place's number at once, a rank at a time. That is as quick as updating them by move."""
    numbers = load(table, lanes * (ones & 255), lanes)
    for rank in range(1, 8):
        numbers += load(table, lanes * (256 * rank + (ones >> 8 * rank & 255)), lanes)
    return numbers


@inlined
def list_features(state: State, own: int, other: int, own_moves: int, other_moves: int) -> None:
    features, discs, moves = state.features, state.disc_numbers, state.move_numbers
    store(features, 0, _numbers(discs, _DISC_LANES, own) + _numbers(discs, _DISC_LANES, other) * 2)
    numbers = _numbers(moves, _MOVE_LANES, own_moves | other)
    numbers += _numbers(moves, _MOVE_LANES, other_moves) * 2
    store(features, _FIRST_MOVE_PLACE, numbers + _numbers(moves, _MOVE_LANES, own | other) * 4)
    ours, theirs = min(count(own_moves), MOST_MOVES), min(count(other_moves), MOST_MOVES)
    features[_FIRST_COUNT] = (MOST_MOVES + 1) * ours + theirs
    features[_FIRST_COUNT + 1] = count(~(own | other))
