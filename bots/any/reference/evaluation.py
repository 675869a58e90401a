"""How good a position is, from -1 for a sure loss to 1 for a sure win.

Guesses lie in between. They share the scale so that both can be averaged where chance moves: a
small chance of a win must not outweigh everything else.
"""

import random
from math import atan, pi, tan
from statistics import fmean

from referee.games import CHANCE

UNPROVEN = 0.99  # luck in a few tries is no proof
PLAYOUTS = 8
LONGEST_PLAYOUT = 200
GREATEST_LEAD = 10_000  # what a sure win is reported as


def result(game, position, me):
    """Of a game that is over."""
    winner = game.outcome(position).winner
    return 0 if winner is None else 1 if winner == me else -1


def guess(game, position, me):
    """By the game's own `evaluate`, or by random games if it has none."""
    if game.can_evaluate:
        return atan(game.evaluate(position, me) / big_lead(game)) * 2 / pi
    return UNPROVEN * fmean(playout(game, position, me) for _ in range(PLAYOUTS))


def as_lead(game, value):
    """Back in the units of `evaluate`."""
    lead = tan(value * pi / 2) * big_lead(game)
    return round(max(-GREATEST_LEAD, min(lead, GREATEST_LEAD)), 2)


def big_lead(game):
    """One that is half way to a win: what a blunder gives away."""
    return game.slip_and_blunder[1]


def playout(game, position, me):
    for _ in range(LONGEST_PLAYOUT):
        if game.color_to_move(position) == CHANCE:
            position = game.play(position, game.roll(position, random))
        elif moves := game.legal(position):
            position = game.play(position, random.choice(moves))
        else:
            return result(game, position, me)
    return 0
