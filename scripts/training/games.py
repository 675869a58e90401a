"""Quick games of the champion against itself, as positions with the margin to learn for each."""

from typing import NamedTuple

import numba
import numpy as np
from core.machine import count, lowest
from engine import START, Engine
from state import DISC, EXACT, INFINITY

SAMPLE = np.dtype([("own", "i8"), ("other", "i8"), ("target", "f4")])
FEWEST_EMPTIES = 5
# A search looks mostly at positions after bad moves, so some moves are random. The side that is
# ahead slips more often, which keeps games close, as they are when a move matters.
SLIP_AHEAD, SLIP_BEHIND = 0.12, 0.03
PROBCUT_MARGIN = 3 * DISC  # it cannot be calibrated before there are weights


class Lesson(NamedTuple):
    games: int
    depth: int
    solves_from: int  # this many empty squares
    trust: float  # how much of a position's target comes from later in its game


def play(engine: Engine, lesson: Lesson, games: int, dice: np.random.Generator) -> np.ndarray:
    engine.state["errors"], engine.state["next_look"] = PROBCUT_MARGIN, 2**62  # and no clock
    core = engine.compiled_search, engine.legal_moves, engine.flips
    return _play(engine.state, engine.address, *core, lesson, games, dice)


@numba.njit(nogil=True)
def _play(state, address, search, legal_moves, flips, lesson, games, dice):
    samples, size = np.empty(60 * games, SAMPLE), 0
    # The share of each target that comes from the next. It is negative if the other side moves.
    shares = np.zeros(60 * games)
    for _ in range(games):
        own, other = START
        random_plies = dice.integers(4, 13) if dice.random() < 0.9 else dice.integers(13, 45)
        state.age += 1
        for empties in range(60, FEWEST_EMPTIES - 1, -1):
            if not legal_moves(own, other):
                own, other, shares[size - 1] = other, own, -shares[size - 1]
            moves = np.int64(legal_moves(own, other))
            if not moves:
                break
            square, is_opening = _any_of(moves, dice), 60 - empties < random_plies
            if not is_opening or (random_plies < 13 and dice.random() < 0.05):
                is_solved = empties <= lesson.solves_from
                depth = empties if is_solved else lesson.depth
                state.root, state.caution = own | other, EXACT if is_solved else 10
                score = search(address, own, other, depth, -INFINITY, INFINITY) / DISC
                sample, size = samples[size], size + 1
                sample.own, sample.other, sample.target = own, other, score
                if not is_opening and dice.random() > (SLIP_AHEAD if score > 0 else SLIP_BEHIND):
                    square, shares[size - 1] = state.best_move, 0 if is_solved else -lesson.trust
            flipped = np.int64(flips(own, other, square))
            own, other = other ^ flipped, own | flipped | 1 << square
        shares[size - 1] = 0
    for n in range(size - 2, -1, -1):
        samples[n].target += shares[n] * samples[n + 1].target - abs(shares[n]) * samples[n].target
    return samples[:size]


@numba.njit
def _any_of(moves, dice):
    for _ in range(dice.integers(0, count(moves))):
        moves &= moves - 1
    return lowest(moves)
