"""Rewrite choose, and hand in this file alone."""

import json
import sys

from rules import legal_moves


def choose(board, player):
    return legal_moves(board, player)[0]


print("Your name", flush=True)
me = int(input())
for line in sys.stdin:
    row, col = choose(json.loads(line), me)
    print(col, row, flush=True)
