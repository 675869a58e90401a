"""Leaves the opponent few replies."""

import json
import sys

from rules import after, legal_moves


def choose(board, player):
    moves = legal_moves(board, player)
    replies = {move: len(legal_moves(after(board, move, player), 3 - player)) for move in moves}
    print("the fewest replies:", min(replies.values()))
    return min(moves, key=replies.get)


print("Squeeze", flush=True)
me = int(input())
for line in sys.stdin:
    row, col = choose(json.loads(line), me)
    print(col, row, flush=True)
