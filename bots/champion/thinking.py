"""Iterative deepening: search a little deeper each time, and at last to the end of the game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import ceil, floor, inf
from typing import NamedTuple

from engine import Engine, OutOfTimeError
from state import DISC, EXACT

MIDGAME_CAUTION = 10
# Each search to the end fills the table with good moves for the next, which prunes less boldly.
# With few empty squares the exact one is soon reached, and more steps would only delay it.
_ENDGAME_CAUTIONS = {24: (7, 10, 13, 18, 24, EXACT), 18: (7, 15, EXACT), 0: (EXACT,)}
_LEAP = 9  # with ProbCut, seeing the end costs little more than stopping this far short of it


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
    is_enough: Callable[[float], bool] = lambda doubt: False,
) -> Finding:
    """The best that can be found in time. The first search always finishes.

    Before each further one it asks `is_enough`, with its doubt: 0 if the latest searches agree,
    and up to 1 if each changed the move or lowered the score.
    """
    empties, doubt = 64 - (own | other).bit_count(), 0.0
    engine.state["age"] += 1
    score = engine.search(own, other, 1)
    found = Finding(engine.best_move, score / DISC, 1, empties == 1)
    engine.is_time_up = lambda: time_left() <= 0
    with suppress(OutOfTimeError):
        for depth, caution in _stages(empties, deepest, solves_from):
            if is_enough(doubt):
                break
            search = _solve_near if depth == empties else _search_near
            score = search(engine, own, other, depth, caution, score)
            is_surprise = engine.best_move != found.square or score / DISC < found.discs - 1
            doubt = (doubt + is_surprise) / 2
            is_exact = (depth, caution) == (empties, EXACT)
            found = Finding(engine.best_move, score / DISC, depth, is_exact)
    engine.is_time_up = lambda: False
    # A move that proved better counts, even if time ran out before the others were tried.
    return found._replace(square=engine.best_move)


def _search_near(engine: Engine, own: int, other: int, depth: int, caution: int, guess: int) -> int:
    """The score is seldom far from the last one, and a narrow window prunes more."""
    margin, low, high = DISC, guess - DISC, guess + DISC
    while not low < (score := engine.search(own, other, depth, caution, (low, high))) < high:
        margin *= 2  # with ProbCut a second search may disagree, so the window only ever grows
        low, high = (low, score + margin) if score >= high else (score - margin, high)
    return score


def _solve_near(engine: Engine, own: int, other: int, depth: int, caution: int, guess: int) -> int:
    """Final margins are even. It asks if the guess is the one, and then steps towards it."""
    step, asked = 2 * DISC, set()
    margin = round(guess / step) * step
    while margin not in asked:
        asked.add(margin)
        bound = engine.search(own, other, depth, caution, (margin - 1, margin + 1))
        margin = (ceil if bound > margin else floor)(bound / step) * step
    return margin


def _stages(empties: int, deepest: int, solves_from: int) -> Iterator[tuple[int, int]]:
    """Each search's depth and caution."""
    will_solve = empties <= max(solves_from, deepest)
    last = min(deepest, empties - _LEAP) if will_solve else deepest
    # Scores swing between odd and even depths, so the early, quick ones go two at a time.
    for depth in range(2, last + 1):
        if depth > 12 or (last - depth) % 2 == 0:
            yield depth, MIDGAME_CAUTION
    if will_solve:
        cautions = next(each for least, each in _ENDGAME_CAUTIONS.items() if empties >= least)
        yield from ((empties, caution) for caution in cautions)
