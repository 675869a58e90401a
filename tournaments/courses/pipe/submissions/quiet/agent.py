"""Turns as few discs as it can."""

import json
import sys

from rules import flips, legal_moves


def choose(board, player):
    return min(legal_moves(board, player), key=lambda move: len(flips(board, *move, player)))


print("Quiet", flush=True)
me = int(input())
for line in sys.stdin:
    row, col = choose(json.loads(line), me)
    print(col, row, flush=True)
