"""The ladder's ratings and matchmaking on imagined bots, with no process and no store."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from referee.formats.series.sprt import share_at
from referee.ladder.matchmaking import Matchmaker
from referee.ladder.ratings import FIRST_VERSION, Table


class Outcome(NamedTuple):
    table: Table
    games: Counter

    def has_top_three(self, strengths):
        found = sorted(self.table.ids, key=lambda n: self.table.belief(n).mean)[-3:]
        return set(found) == set(sorted(self.table.ids, key=strengths.__getitem__)[-3:])

    def covered(self, strengths):
        """The share of the intervals that hold the truth, beside the class's mean."""
        table, shift = self.table, self.table.ratings.mean() - sum(strengths) / len(strengths)
        misses = (
            abs(table.belief(n).mean - shift - strengths[n]) - table.margin(n) for n in table.ids
        )
        return sum(miss <= 0 for miss in misses) / len(strengths)


def imagined_class(seed, size=32, spread=300):
    dice = random.Random(seed)
    return [dice.gauss(0, spread) for _ in range(size)]


def play_ladder(strengths, most_games, seed):
    """Until then, or until it rests."""
    dice, ids = random.Random(f"games {seed}"), range(len(strengths))
    priors, points, games = (
        dict.fromkeys(ids, FIRST_VERSION),
        defaultdict(lambda: (0, 0)),
        Counter(),
    )
    table, matchmaker = Table(priors, {}, ids, 3), Matchmaker(200, seed)
    while games.total() < 2 * most_games and (pair := matchmaker.choose(table, games)):
        won = sum(dice.random() < share_at(strengths[pair[0]] - strengths[pair[1]]) for _ in pair)
        for key, gained in ((pair, won), (pair[::-1], 2 - won)):
            points[key] = points[key][0] + gained, points[key][1] + 2
            games[key[0]] += 2
        table = Table(priors, points, ids, 3, table)
    return Outcome(table, games)


def round_robin_has_top_three(strengths, seed):
    dice, ids = random.Random(f"league {seed}"), range(len(strengths))
    points = [dice.random() / 2 for _ in ids]  # which breaks ties by lot
    for first in ids:
        for second in [*range(first)] * 2:
            has_won = dice.random() < share_at(strengths[first] - strengths[second])
            points[first if has_won else second] += 1
    best = (set(sorted(ids, key=by.__getitem__)[-3:]) for by in (points, strengths))
    return next(best) == next(best)
