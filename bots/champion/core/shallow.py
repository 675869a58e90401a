"""Alpha-beta for the last plies, where the table and full ordering cost more than they save."""

from numba import uint64
from state import DISC, EXACT, INFINITY, State

from core.board import final_margin, flips, legal_moves
from core.evaluation import evaluate
from core.machine import compiled, count, inlined, lowest

DEEPEST = 2


@inlined
def probcut_margin(state: State, empties: int, depth: int) -> int:
    """How far outside the window a much shallower search must fall, to be trusted."""
    return state.caution * state.errors[uint64(64 * empties + depth)] // 10


@inlined
def _likeliest(state: State, empties: int, moves: int) -> int:
    """The move that has lately been good enough most often, in other positions of this ply."""
    best = 0
    while moves:
        square = lowest(moves)
        moves &= moves - 1
        best = max(best, state.history[uint64(64 * empties + square)] << 6 | square)
    return best & 63


@inlined
def _record(state: State, empties: int, square: int, was_enough: bool) -> None:
    index = uint64(64 * empties + square)
    state.history[index] += ((was_enough << 16) - state.history[index]) // 8


@compiled
def shallow(state: State, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
    if depth == 0:
        return evaluate(state, own, other)
    state.nodes += 1
    moves, best, empties = legal_moves(own, other), -INFINITY, count(~(own | other))
    if not moves:
        if legal_moves(other, own):
            return -shallow(state, other, own, depth, -beta, -alpha)
        return DISC * final_margin(own, other)
    if depth == 2 < empties and state.caution != EXACT:
        guess, margin = evaluate(state, own, other), probcut_margin(state, empties, depth)
        if guess - margin >= beta:
            return beta
        if guess + margin <= alpha:
            return alpha
    while moves and best < beta:
        square = _likeliest(state, empties, moves)
        moves ^= 1 << square
        flipped = flips(own, other, square)
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        if depth == 1:
            score = -evaluate(state, theirs, mine)
        else:
            score = -shallow(state, theirs, mine, depth - 1, -beta, -max(alpha, best))
        _record(state, empties, square, score >= beta)
        best = max(best, score)
    return best
