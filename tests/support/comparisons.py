"""Comparisons of imagined bots, with no process."""

import random

from referee.formats.match import FormatOptions, GameResult
from referee.formats.series.comparison import SequentialMatch
from referee.formats.series.sprt import share_at


def imagined_games(elo, draws, seed):
    """A function from a game's number to the new bot's points, its moves, and any forfeit."""
    wins = share_at(elo) - draws / 2

    def game(number):
        luck = random.Random(f"{seed}/{number}").random()
        return (1 if luck < wins else 0.5 if luck < wins + draws else 0), number, False

    return game


def compare(games, margin, jobs=1, dice=None):
    """With dice, the games under way finish in any order, and the new bot's losses soonest."""
    comparison, under_way = (
        SequentialMatch(["new", "old"], FormatOptions(games=100_000, margin=margin)),
        [],
    )
    while not comparison.finished:
        waiting = (fixture for fixture in comparison.due() if fixture not in under_way)
        under_way += [next(waiting) for _ in range(jobs - len(under_way))]
        if dice:
            under_way.sort(key=lambda fixture: games(fixture.number)[0] + 2 * dice.random())
        fixture = under_way.pop(0)
        points, moves, is_forfeit = games(fixture.number)
        seats = (1 - points, points) if fixture.number % 2 else (points, 1 - points)
        comparison.record(GameResult(fixture, seats, (0, 0), (False, False), moves, is_forfeit))
    return comparison
