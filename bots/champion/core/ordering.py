"""Lists a position's moves by promise. The sooner the best is tried, the more is pruned."""

from state import DISC, INFINITY, State

from core import move_list, table
from core.board import flips, replies
from core.machine import compiled, count, lowest
from core.shallow import shallow

# What each reply left to the opponent costs a move. To the end of the game, a move with few replies
# is worth trying first even if it looks worse, because it is so much quicker to search.
_MIDGAME_REPLY, _ENDGAME_REPLY = 3, 24
_HOPELESS = 8 * DISC  # this far below alpha, it does not matter by how much
_LEAST_DEPTH_TO_LOOK_UP = 6


@compiled
def list_moves(
    state: State, own: int, other: int, moves: int, depth: int, alpha: int, beta: int
) -> int:
    """Returns how many there are."""
    empties, size = count(~(own | other)), 0
    is_endgame = depth == empties
    glance = min(max(depth - (16 if is_endgame else 11), 0) // 3, 4)
    while moves:
        square = lowest(moves)
        moves &= moves - 1
        flipped = flips(own, other, square)
        mine, theirs = own | flipped | 1 << square, other ^ flipped
        table.expect(state, theirs, mine)
        promise = -shallow(state, theirs, mine, glance, -INFINITY, _HOPELESS - alpha)
        promise -= replies(mine, theirs) * (_ENDGAME_REPLY if is_endgame else _MIDGAME_REPLY)
        if depth >= _LEAST_DEPTH_TO_LOOK_UP:
            # A move that the table already knows to be good enough ends the search at once.
            entry = table.find(state, theirs, mine)
            if table.is_enough(state, entry, depth - 1, state.caution):
                promise += 2 * INFINITY * (-table.upper_bound(state, entry) >= beta)
        move_list.add(state, empties, size, square, flipped, promise)
        size += 1
    return size
