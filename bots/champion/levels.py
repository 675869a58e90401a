"""Ten rungs, about evenly spaced. The lowest ones look one move ahead, and misjudge on purpose."""

import random
from collections.abc import Callable

from engine import Engine
from state import DISC
from thinking import Finding, think

MISJUDGING = {1: 34, 2: 13, 3: 6.5, 4: 3.5}  # the usual error, in discs
# The depth, and the number of empty squares from which the game is solved.
SEARCHING = {5: (1, 1), 6: (2, 5), 7: (4, 9), 8: (7, 13), 9: (11, 18), 10: (60, 60)}


def choose(
    engine: Engine, own: int, other: int, level: object, time_left: Callable[[], float]
) -> Finding:
    if type(level) is not int or not 1 <= level <= 10:
        raise ValueError(f"level must be a whole number from 1 to 10, not {level!r}")
    if level in SEARCHING:
        return think(engine, own, other, time_left, *SEARCHING[level])
    guesses = {
        square: -engine.evaluate(*engine.play(own, other, square)) / DISC
        for square in engine.squares(own, other)
    }
    square = max(guesses, key=lambda square: random.gauss(guesses[square], MISJUDGING[level]))
    return Finding(square, guesses[square], 1, False)
