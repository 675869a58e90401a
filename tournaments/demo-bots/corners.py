"""Takes a corner when it can, and otherwise keeps away from them."""

import random

CORNERS = [(0, 0), (0, 7), (7, 0), (7, 7)]


def is_beside_a_corner(move):
    return move[0] in (0, 1, 6, 7) and move[1] in (0, 1, 6, 7)


def find_best_move(turn):
    corners = [move for move in turn.legal_moves if move in CORNERS]
    safe = [move for move in turn.legal_moves if not is_beside_a_corner(move)]
    return random.choice(corners or safe or turn.legal_moves)
