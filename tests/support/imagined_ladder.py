"""The ladder and the formats, on imagined bots of known strength. They share one kind of game."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from referee.formats import TOURNAMENT_FORMATS
from referee.formats.match import FormatOptions, GameResult
from referee.formats.series.sprt import share_at
from referee.ladder.matchmaking import Matchmaker
from referee.ladder.ratings import FIRST_VERSION, RatingTable

DRAWS = 0.04


class Outcome(NamedTuple):
    table: RatingTable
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


def imagined_game(lead_in_elo, dice):
    """The first side's point and discs. A stronger bot also wins by more."""
    expected = share_at(lead_in_elo)
    lead = expected - dice.random()
    if abs(lead) < min(DRAWS / 2, expected, 1 - expected):
        return 0.5, 32
    return float(lead > 0), 32 + (1 + int(31 * abs(lead))) * (1 if lead > 0 else -1)


def play_ladder(strengths, most_games, seed):
    """Until then, or until it rests."""
    dice, ids = random.Random(f"games {seed}"), range(len(strengths))
    priors, points, games = (
        dict.fromkeys(ids, FIRST_VERSION),
        defaultdict(lambda: (0, 0)),
        Counter(),
    )
    table, matchmaker = RatingTable(priors, {}, ids, 3), Matchmaker(200, seed)
    while games.total() < 2 * most_games and (pair := matchmaker.choose(table, games)):
        won = sum(imagined_game(strengths[pair[0]] - strengths[pair[1]], dice)[0] for _ in pair)
        for key, gained in ((pair, won), (pair[::-1], 2 - won)):
            points[key] = points[key][0] + gained, points[key][1] + 2
            games[key[0]] += 2
        table = RatingTable(priors, points, ids, 3, table)
    return Outcome(table, games)


def play_format(strengths, name, seed, **rules):
    """With the number of its games. Each entry is called by its place in `strengths`."""
    dice, games = random.Random(f"games {seed}"), 0
    entries = [str(number) for number in range(len(strengths))]
    tournament = TOURNAMENT_FORMATS[name](entries, FormatOptions(seed, full_score=64, **rules))
    while fixture := next(tournament.due(), None):
        first, second = (strengths[int(entry)] for entry in fixture[2:])
        point, discs = imagined_game(first - second, dice)
        scores = (point, 1 - point), (discs, 64 - discs)
        tournament.record(GameResult(fixture, *scores, (False, False)))
        games += 1
    return tournament, games


def round_robin_has_top_three(strengths, seed):
    found = play_format(strengths, "round-robin", seed)[0].placings()[:3]
    return {strengths[int(placing.entry)] for placing in found} == set(sorted(strengths)[-3:])
