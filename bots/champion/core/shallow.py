"""Plain alpha-beta for the last plies, where the table would cost more than it saves."""

from state import DISC, INFINITY, State

from core.board import final_margin, flips, legal_moves
from core.evaluation import evaluate
from core.last_squares import likeliest
from core.machine import compiled

DEEPEST = 2


@compiled
def shallow(state: State, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
    if depth == 0:
        return evaluate(state, own, other)
    state.nodes += 1
    moves, best = legal_moves(own, other), -INFINITY
    if not moves:
        if legal_moves(other, own):
            return -shallow(state, other, own, depth, -beta, -alpha)
        return DISC * final_margin(own, other)
    while moves and best < beta:
        square = likeliest(moves)
        moves ^= 1 << square
        flipped = flips(own, other, square)
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        if depth == 1:
            score = -evaluate(state, theirs, mine)
        else:
            score = -shallow(state, theirs, mine, depth - 1, -beta, -max(alpha, best))
        best = max(best, score)
    return best
