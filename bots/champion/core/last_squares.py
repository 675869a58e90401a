"""Solves the last few squares, where nearly all the nodes are, and any cleverness costs too much.

Scores here are in discs. Each function only answers whether the margin is above `alpha`: what it
returns is a lower bound if so, and an upper bound if not. `~alpha` is the same question from the
other side.
"""

from state import State

from core.board import count_last_flips, final_margin, flips, legal_moves, stable_discs, touching
from core.machine import compiled, count, inlined, lowest
from core.squares import QUADRANTS

_CANNOT_MOVE = -100
_SELDOM_STABLE = 6  # at least so many discs of a side can nearly always be flipped


@inlined
def _last_one(state: State, own: int, square: int, alpha: int) -> int:
    state.nodes += 1
    flipped, if_ours = count_last_flips(own, square), 2 * count(own) - 62
    if flipped or if_ours <= alpha:
        return if_ours + 2 * flipped
    flipped = count_last_flips(~own, square)
    return if_ours - 2 - 2 * flipped if flipped or if_ours <= 0 else if_ours


@inlined
def _best_of_two(state: State, own: int, other: int, alpha: int) -> int:
    empty = ~(own | other)
    first, second, best = lowest(empty), lowest(empty & empty - 1), _CANNOT_MOVE
    flipped = flips(own, other, first)
    if flipped:
        best = -_last_one(state, other ^ flipped, second, ~alpha)
        if best > alpha:
            return best
    flipped = flips(own, other, second)
    if flipped:
        best = max(best, -_last_one(state, other ^ flipped, first, ~alpha))
    return best


@inlined
def _last_two(state: State, own: int, other: int, alpha: int) -> int:
    state.nodes += 1
    best = _best_of_two(state, own, other, alpha)
    if best != _CANNOT_MOVE:
        return best
    best = _best_of_two(state, other, own, ~alpha)
    return final_margin(own, other) if best == _CANNOT_MOVE else -best


@inlined
def most_possible(own: int, other: int, alpha: int) -> int:
    """A bound from the other's stable discs. They are counted only if there may be enough."""
    if 64 - 2 * (count(other) - _SELDOM_STABLE) > alpha:
        return 64
    return 64 - 2 * count(stable_discs(other, own))


@inlined
def odd_quadrants(empty: int) -> int:
    """Who moves first into a region with an odd number of squares usually moves last there too."""
    odd = 0
    for square in (0, 7, 56, 63):
        odd |= QUADRANTS[square] * (count(empty & QUADRANTS[square]) & 1)
    return odd


@inlined
def _best_of_three(state: State, own: int, other: int, alpha: int, odd: int) -> int:
    """To try so few squares is quicker than to ask which are legal."""
    untried, best = ~(own | other), _CANNOT_MOVE
    while untried and best <= alpha:
        square = lowest(untried & odd or untried)
        untried ^= 1 << square
        flipped = flips(own, other, square)
        if flipped:
            mine, theirs = own | flipped | 1 << square, other ^ flipped
            best = max(best, -_last_two(state, theirs, mine, ~alpha))
    return best


@compiled
def _last_three(state: State, own: int, other: int, alpha: int, odd: int) -> int:
    state.nodes += 1
    best = _best_of_three(state, own, other, alpha, odd)
    if best != _CANNOT_MOVE:
        return best
    if legal_moves(other, own):
        return -_last_three(state, other, own, ~alpha, odd)
    return final_margin(own, other)


@compiled
def last_few(state: State, own: int, other: int, alpha: int, odd: int, empties: int) -> int:
    """For four empty squares or more."""
    state.nodes += 1
    bound = most_possible(own, other, alpha)
    if bound <= alpha:
        return bound
    moves, best, lone = legal_moves(own, other), -64, ~touching(~(own | other))
    if not moves:
        if legal_moves(other, own):
            return -last_few(state, other, own, ~alpha, odd, empties)
        return final_margin(own, other)
    while moves and best <= alpha:
        square = lowest(moves & lone or moves & odd or moves)
        moves ^= 1 << square
        flipped, still_odd = flips(own, other, square), odd ^ QUADRANTS[square]
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        if empties == 4:
            best = max(best, -_last_three(state, theirs, mine, ~alpha, still_odd))
        else:
            best = max(best, -last_few(state, theirs, mine, ~alpha, still_odd, empties - 1))
    return best
