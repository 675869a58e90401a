"""Judges the moves of any game, for `referee analyse`. The bot does not use this.

It reads a game as JSON, and prints a line of JSON for each move after the opening, the last first.
The argument is the depth. With 0, it starts no deeper search once a move has had its time.
"""

import json
import random
import sys
from math import inf
from time import process_time

from evaluation import as_lead
from search import DEEPEST, Search

from referee.games import History, find_game

SECONDS = 0.1


def judge(game, position, move, deepest):
    search, stop = Search(game, position), inf if deepest else process_time() + SECONDS
    for depth in range(1, (deepest or DEEPEST) + 1):
        *_, best = search.better_moves(depth)
        value = search.value
        if best != move:
            value = search.alpha_beta(game.play(position, move), depth - 1)
        is_exact = search.is_exact and (abs(value) == 1 or not search.has_guessed)
        if is_exact or process_time() > stop:
            break
    lead, best_lead = as_lead(game, value), as_lead(game, max(value, search.value))
    return {
        "value": lead,
        "best": best if best_lead > lead else move,
        "best_value": best_lead,
        # An average over events may be exact too, but it is no win, draw or loss.
        "exact": is_exact and (abs(value) == abs(search.value) == 1 or not game.has_chance),
        "depth": depth,
    }


if __name__ == "__main__":
    random.seed(0)
    played, out = json.load(sys.stdin), sys.stdout
    sys.stdout = sys.stderr  # a game may print
    history = History(find_game(played["game"]), played["opening"], played["start"])
    turns = [(history.position, m) for m in history.follow(played["moves"]) if history.seat >= 0]
    for turn in reversed(turns):
        print(json.dumps(judge(history.game, *turn, int(sys.argv[1]))), file=out, flush=True)
