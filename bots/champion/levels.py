"""Ten rungs, about evenly spaced. The lowest ones look one move ahead, and misjudge on purpose.

Courses grade against levels 1 to 9, so a better engine must be held back to the same strength.
`scripts/bench champion against` measures that.
"""

import random

from engine import Engine
from state import DISC
from thinking import Finding, think
from timing import Budget

MISJUDGING = {1: 38, 2: 15, 3: 8.7, 4: 5.5, 5: 3.3}  # the usual error, in discs
# The depth, and the number of empty squares from which the game is solved.
SEARCHING = {6: (1, 1), 7: (2, 13), 8: (5, 10), 9: (8, 14)}


def choose(engine: Engine, own: int, other: int, level: object, budget: Budget) -> Finding:
    if type(level) is not int or not 1 <= level <= 10:
        raise ValueError(f"level must be a whole number from 1 to 10, not {level!r}")
    if level == 10:
        return think(engine, own, other, budget.time_left, is_enough=budget.is_enough)
    if level in SEARCHING:
        return think(engine, own, other, budget.time_left, *SEARCHING[level])
    guesses = {
        square: -engine.evaluate(*engine.play(own, other, square)) / DISC
        for square in engine.squares(own, other)
    }
    square = max(guesses, key=lambda square: random.gauss(guesses[square], MISJUDGING[level]))
    return Finding(square, guesses[square], 1, False)
