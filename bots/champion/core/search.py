"""Principal-variation search, with a transposition table and ProbCut.

The first move is searched in full. Each other move is only tested for being better, which is far
cheaper, and is searched in full if it is. A search as deep as the empty squares sees the end.
"""

from state import DISC, EXACT, INFINITY, NO_MOVE, State

from core import move_list, table
from core.board import final_margin, flips, legal_moves
from core.endgame import FEWEST_EMPTIES, MOST_EMPTIES, solve
from core.evaluation import evaluate
from core.last_squares import most_possible
from core.machine import call, compiled, count, inlined
from core.ordering import list_moves
from core.shallow import DEEPEST, probcut_margin, shallow

_NODES_BETWEEN_LOOKS = 10_000


@inlined
def _must_stop(state: State) -> bool:
    if state.nodes >= state.next_look and not state.is_stopped:
        state.next_look = state.nodes + _NODES_BETWEEN_LOOKS
        state.is_stopped = call(state.is_time_up)
    return state.is_stopped != 0


@compiled
def search(state: State, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
    """The score, if it is between alpha and beta; otherwise a bound on it."""
    empties, is_root = count(~(own | other)), own | other == state.root
    is_test, is_endgame = beta == alpha + 1 and not is_root, depth >= empties
    depth = min(depth, empties)
    if is_endgame and is_test and FEWEST_EMPTIES <= empties <= MOST_EMPTIES:
        # Margins are even, so this asks the same question in discs.
        return DISC * solve(state, own, other, alpha // (2 * DISC) * 2, empties)
    if depth <= DEEPEST and not is_root:
        return shallow(state, own, other, depth, alpha, beta)
    state.nodes += 1
    if _must_stop(state):
        return 0
    moves = legal_moves(own, other)
    if not moves:
        if legal_moves(other, own):
            return -search(state, other, own, depth, -beta, -alpha)
        return DISC * final_margin(own, other)

    entry, caution = table.find(state, own, other), state.caution
    favourite = table.best_move(state, entry)
    if not is_root and table.is_enough(state, entry, depth, caution):
        lower, upper = table.lower_bound(state, entry), table.upper_bound(state, entry)
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
    if is_test and is_endgame:
        bound = DISC * most_possible(own, other, alpha // DISC)
        if bound <= alpha:
            return bound

    # ProbCut: if a much shallower search falls far enough outside the window, trust it.
    if is_test and caution != EXACT:
        margin = probcut_margin(state, empties, depth)
        guess, trial = evaluate(state, own, other), depth // 4 * 2 + depth % 2
        high, low = beta + margin, alpha - margin
        may_be_high = guess >= beta + DISC and high < 64 * DISC
        if may_be_high and search(state, own, other, trial, high - 1, high) >= high:
            return beta
        may_be_low = guess <= alpha - DISC and low > -64 * DISC
        if may_be_low and search(state, own, other, trial, low, low + 1) <= low:
            return alpha

    best, best_move, size = -INFINITY, NO_MOVE, 0
    while (moves or size) and best < beta:
        if favourite != NO_MOVE:  # it often decides, and then the others need no ordering
            square, favourite = favourite, NO_MOVE
            moves ^= 1 << square
            flipped = flips(own, other, square)
        else:
            if moves:
                size, moves = list_moves(state, own, other, moves, depth, alpha, beta), 0
            square = move_list.take_best(state, empties, size)
            size -= 1
            flipped = move_list.flips_of(state, empties, square)

        mine, theirs, floor = own | flipped | 1 << square, other ^ flipped, max(alpha, best)
        score = floor + 1  # unless a test shows otherwise, it may be better
        if best_move != NO_MOVE and beta > floor + 1:
            score = -search(state, theirs, mine, depth - 1, -floor - 1, -floor)
        if floor < score < beta or beta == floor + 1:
            score = -search(state, theirs, mine, depth - 1, -beta, -floor)
        if state.is_stopped:
            return 0
        if score > best:
            best, best_move = score, square
            if is_root and score > alpha:
                state.best_move = square
    table.remember(state, own, other, depth, caution, alpha, beta, best, best_move)
    return best
