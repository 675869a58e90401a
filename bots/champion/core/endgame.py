"""The exact solver, with no evaluation. It answers what `last_squares` does, in discs too."""

from state import DISC, EXACT, NO_MOVE, State

from core import move_list, table
from core.board import final_margin, flips, legal_moves, replies, touching
from core.last_squares import last_few, most_possible, odd_quadrants
from core.machine import compiled, count, inlined, lowest
from core.squares import CORNERS, QUADRANTS

FEWEST_EMPTIES, MOST_EMPTIES = 4, 12
_TOO_FEW_TO_ORDER = 6


@inlined
def _list_moves(state: State, own: int, other: int, moves: int, odd: int, favourite: int) -> int:
    """Fewest replies first: that makes the smallest tree, and is usually the best move too."""
    empties, size, lone = count(~(own | other)), 0, ~touching(~(own | other))
    while moves:
        square = lowest(moves)
        moves &= moves - 1
        flipped = flips(own, other, square)
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        if empties - 1 > _TOO_FEW_TO_ORDER:
            table.expect(state, theirs, mine)
        promise = 1000 * (square == favourite) - 16 * replies(mine, theirs) - count(flipped)
        promise += 8 * (lone >> square & 1) + 6 * (odd >> square & 1) + 6 * (CORNERS >> square & 1)
        move_list.add(state, empties, size, square, flipped, promise)
        size += 1
    return size


@compiled
def _solve(state: State, own: int, other: int, alpha: int, odd: int, empties: int) -> int:
    if empties <= _TOO_FEW_TO_ORDER:
        return last_few(state, own, other, alpha, odd, empties)
    state.nodes += 1
    bound = most_possible(own, other, alpha)
    if bound <= alpha:
        return bound
    moves = legal_moves(own, other)
    if not moves:
        if legal_moves(other, own):
            return -_solve(state, other, own, ~alpha, odd, empties)
        return final_margin(own, other)

    entry = table.find(state, own, other)
    if table.is_enough(state, entry, empties, EXACT):
        if table.lower_bound(state, entry) > DISC * alpha:
            return table.lower_bound(state, entry) // DISC
        if table.upper_bound(state, entry) <= DISC * alpha:
            return table.upper_bound(state, entry) // DISC

    size = _list_moves(state, own, other, moves, odd, table.best_move(state, entry))
    best, best_move = -64, NO_MOVE
    while size and best <= alpha:
        square = move_list.take_best(state, empties, size)
        size -= 1
        flipped = move_list.flips_of(state, empties, square)
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        score = -_solve(state, theirs, mine, ~alpha, odd ^ QUADRANTS[square], empties - 1)
        if score > best:
            best, best_move = score, square
    low = DISC * alpha
    table.remember(state, own, other, empties, EXACT, low, low + 1, DISC * best, best_move)
    return best


@inlined
def solve(state: State, own: int, other: int, alpha: int, empties: int) -> int:
    if not -64 <= alpha < 64:  # every margin is above it, or none is
        return -64 if alpha < 0 else 64
    return _solve(state, own, other, alpha, odd_quadrants(~(own | other)), empties)
