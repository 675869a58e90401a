"""A position's moves with their flips, taken out likeliest first. Each ply has its own list."""

from numba import uint64
from state import State

from core.machine import inlined


@inlined
def add(state: State, empties: int, size: int, square: int, flipped: int, promise: int) -> None:
    state.moves[uint64(64 * empties + size)] = promise << 8 | square
    state.flips[uint64(64 * empties + square)] = flipped


@inlined
def take_best(state: State, empties: int, size: int) -> int:
    """Usually the first move or two decide, so sorting the whole list would be wasted."""
    moves, start = state.moves, 64 * empties
    best = moves[uint64(start + size - 1)]
    for index in range(start, start + size - 1):
        move = moves[uint64(index)]
        moves[uint64(index)], best = min(move, best), max(move, best)
    return best & 63


@inlined
def flips_of(state: State, empties: int, square: int) -> int:
    return state.flips[uint64(64 * empties + square)]
