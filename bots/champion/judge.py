"""Judges the moves of a game, for `referee analyse`.

It reads a JSON list of {"board", "color", "move"}, and prints a line of JSON for each: the margin
that the mover can expect after that move, and after the best one. The argument is the depth.
"""

import json
import sys

from engine import Engine
from state import DISC
from thinking import think

SOLVES_BEYOND_DEPTH = 6
LEAST_THAT_MATTERS = 0.5  # in discs; two estimates of one position may differ by less
NAMES = [f"{file}{rank}" for rank in range(1, 9) for file in "abcdefgh"]


def judge(engine: Engine, board: list[list[int]], color: str, move: str, depth: int) -> dict:
    discs = [disc for row in board for disc in row]
    black, white = (sum(1 << n for n in range(64) if discs[n] == side) for side in (1, 2))
    own, other = (black, white) if color == "black" else (white, black)
    best = think(engine, own, other, deepest=depth, solves_from=depth + SOLVES_BEYOND_DEPTH)
    played, after = best.discs, engine.play(own, other, NAMES.index(move))
    if NAMES[best.square] != move:
        played = _value(engine, *after, depth - 1)  # so that both lines end at the same place
    is_exact = best.is_exact or not after[0]  # nothing beats taking the last disc
    if best.discs - played < LEAST_THAT_MATTERS:
        return {"value": played, "best": move, "best_value": played, "exact": is_exact}
    better = NAMES[best.square]
    return {"value": played, "best": better, "best_value": best.discs, "exact": is_exact}


def _value(engine: Engine, theirs: int, mine: int, depth: int) -> float:
    """For the one who has just moved."""
    for sign, position in ((-1, (theirs, mine)), (1, (mine, theirs))):
        if engine.legal_moves(*position):
            limits = {"deepest": depth, "solves_from": depth + SOLVES_BEYOND_DEPTH}
            return sign * think(engine, *position, **limits).discs + 0.0  # never -0.0
    return -engine.evaluate(theirs, mine) / DISC + 0.0


if __name__ == "__main__":
    champion = Engine()
    for turn in json.load(sys.stdin):
        print(json.dumps(judge(champion, **turn, depth=int(sys.argv[1]))), flush=True)
