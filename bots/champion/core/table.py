"""The transposition table: what is known of positions that were searched before.

A bucket is one line of the processor's cache. It holds two entries, each with its whole position,
so one is never taken for another. An entry's other two numbers are its effort, which is the depth
and caution of its search, and its findings: the bounds on its score, and its best move.
"""

from numba import uint64
from state import BUCKETS, INFINITY, NO_MOVE, State

from core.machine import count, inlined, prefetch

MISSING = -1
_OTHER, _EFFORT, _FINDINGS, _ENTRY = 1, 2, 3, 4
# Positions near the end are many and soon forgotten, so they keep to a part that stays cached.
_FEW_EMPTIES, _NEAR_BUCKETS = 11, 1 << 14


@inlined
def scrambled(own: int, other: int) -> int:
    mixed = own * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 32 ^ other) * 0x5851F42D4C957F2D
    return (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D


@inlined
def _bucket(own: int, other: int) -> int:
    buckets = BUCKETS if count(~(own | other)) > _FEW_EMPTIES else _NEAR_BUCKETS
    return 8 * (scrambled(own, other) >> 40 & buckets - 1)


@inlined
def expect(state: State, own: int, other: int) -> None:
    """This position will be looked up soon, and memory is slow."""
    prefetch(state.table, _bucket(own, other))


@inlined
def find(state: State, own: int, other: int) -> int:
    first = _bucket(own, other)
    for entry in (first, first + _ENTRY):
        if state.table[entry] == own and state.table[entry + _OTHER] == other:
            return entry
    return MISSING


@inlined
def is_enough(state: State, entry: int, depth: int, caution: int) -> bool:
    """Whether its bounds hold for such a search."""
    if entry == MISSING:
        return False
    effort = state.table[uint64(entry + _EFFORT)]
    return effort >> 8 & 255 >= depth and effort & 255 >= caution


@inlined
def lower_bound(state: State, entry: int) -> int:
    return state.table[uint64(entry + _FINDINGS)] >> 32


@inlined
def upper_bound(state: State, entry: int) -> int:
    return state.table[uint64(entry + _FINDINGS)] << 32 >> 40


@inlined
def best_move(state: State, entry: int) -> int:
    return NO_MOVE if entry == MISSING else state.table[uint64(entry + _FINDINGS)] & 255


@inlined
def remember(
    state: State,
    own: int,
    other: int,
    depth: int,
    caution: int,
    alpha: int,
    beta: int,
    score: int,
    move: int,
) -> None:
    table, effort = state.table, state.age << 16 | depth << 8 | caution
    lower, upper = score if score > alpha else -INFINITY, score if score < beta else INFINITY
    entry = find(state, own, other)
    if entry == MISSING:
        entry = _bucket(own, other)
        entry += _ENTRY * (table[entry + _ENTRY + _EFFORT] < table[entry + _EFFORT])
        table[entry], table[entry + _OTHER] = own, other
    else:
        earlier = table[entry + _EFFORT]
        if earlier > effort:
            return
        if score <= alpha:  # all its moves failed, so none of them is known to be best
            move = best_move(state, entry)
        old_lower, old_upper = lower_bound(state, entry), upper_bound(state, entry)
        if (earlier ^ effort) & 0xFFFF == 0 and old_upper >= lower and old_lower <= upper:
            lower, upper = max(lower, old_lower), min(upper, old_upper)
    table[entry + _EFFORT] = effort
    table[entry + _FINDINGS] = lower << 32 | (upper & 0xFFFFFF) << 8 | move
