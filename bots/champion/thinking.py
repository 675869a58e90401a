"""Iterative deepening: search a little deeper each time, and at last to the end of the game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from engine import Engine, OutOfTimeError
from state import DISC, EXACT

MIDGAME_CAUTION = 11
# Each search to the end fills the table with good moves for the next, which prunes less boldly.
ENDGAME_CAUTIONS = (11, 22, EXACT)
_LEAP = 11  # with ProbCut, seeing the end costs about as much as stopping this far short of it
_EASY = 17  # this many empty squares are solved at once


class Finding(NamedTuple):
    square: int
    discs: float  # the margin that the mover expects
    depth: int
    is_exact: bool


def think(
    engine: Engine,
    own: int,
    other: int,
    time_left: Callable[[], float] = lambda: inf,
    deepest: int = 60,
    solves_from: int = 60,
) -> Finding:
    """The best that can be found in time. The first search always finishes."""
    empties = 64 - (own | other).bit_count()
    engine.state["age"] += 1
    score = engine.search(own, other, 1)
    found = Finding(engine.best_move, score / DISC, 1, empties == 1)
    engine.is_time_up = lambda: time_left() <= 0
    with suppress(OutOfTimeError):
        for depth, caution in _stages(empties, deepest, solves_from):
            score = _search_near(engine, own, other, depth, caution, score)
            found = Finding(
                engine.best_move, score / DISC, depth, (depth, caution) == (empties, EXACT)
            )
    engine.is_time_up = lambda: False
    # A move that proved better counts, even if time ran out before the others were tried.
    return found._replace(square=engine.best_move)


def _search_near(engine: Engine, own: int, other: int, depth: int, caution: int, guess: int) -> int:
    """The score is seldom far from the last one, and a narrow window prunes more."""
    is_to_the_end = depth + (own | other).bit_count() == 64
    margin = 1 if is_to_the_end else DISC
    guess = round(guess / (2 * DISC)) * 2 * DISC if is_to_the_end else guess
    low, high = guess - margin, guess + margin
    while not low < (score := engine.search(own, other, depth, caution, (low, high))) < high:
        if caution == EXACT:  # a bound is a fact, so ask next if it is the margin itself
            low, high = score - 1, score + 1
        else:  # with ProbCut a second search may disagree, so the window only ever grows
            margin *= 2
            low, high = (low, score + margin) if score >= high else (score - margin, high)
    return score


def _stages(empties: int, deepest: int, solves_from: int) -> Iterator[tuple[int, int]]:
    """Each search's depth and caution."""
    will_solve = empties <= max(solves_from, deepest)
    last = min(deepest, empties - _LEAP) if will_solve else deepest
    # Scores swing between odd and even depths, so the early, quick ones go two at a time.
    for depth in range(2, last + 1):
        if depth > 12 or (last - depth) % 2 == 0:
            yield depth, MIDGAME_CAUTION
    if will_solve:
        for caution in ENDGAME_CAUTIONS if empties > _EASY else [EXACT]:
            yield empties, caution
