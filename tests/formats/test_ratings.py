import math
import random
from statistics import fmean

import pytest

from referee.formats.knockout import Knockout
from referee.formats.match import FormatOptions, GameResult
from referee.formats.ratings import Ratings
from referee.formats.round_robin import RoundRobin
from referee.formats.swiss import Swiss


def rated(kind, elo, dice, pairs=1):
    tournament = kind(list(elo), FormatOptions(pairs=pairs))
    while fixture := next(tournament.due(), None):
        won = int(
            dice.random() < 1 / (1 + 10 ** ((elo[fixture.second] - elo[fixture.first]) / 400))
        )
        tournament.record(GameResult(fixture, (won, 1 - won), (0, 0), (False, False)))
    return Ratings(tournament.matches())


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [RoundRobin, Swiss])
def test_intervals_cover_the_truth_and_chances_are_true(kind):
    dice, covered, claims = random.Random(1), [], []
    for _ in range(80):
        elo = {f"e{n}": dice.gauss(0, 300) for n in range(16)}
        ratings, mean = rated(kind, elo, dice), fmean(elo.values())
        covered += [abs(ratings.elo(e) - (elo[e] - mean)) <= ratings.margin(e) for e in elo]
        assert sum(map(ratings.top_three, elo)) == pytest.approx(3)
        best = sorted(elo, key=elo.get)[-3:]
        claims += [(ratings.top_three(e), e in best) for e in elo if ratings.top_three(e) > 0.5]
    assert 0.92 < fmean(covered) < 0.98
    claimed, true = map(fmean, zip(*claims, strict=True))
    assert claimed == pytest.approx(true, abs=0.07)


def test_the_scale_is_elo():
    ratings = rated(RoundRobin, {"a": 200, "b": 0}, random.Random(1), pairs=300)
    assert ratings.elo("a") - ratings.elo("b") == pytest.approx(200, abs=35)
    assert ratings.stronger("a", "b") > 0.999


@pytest.mark.parametrize("size", [2, 3, 40])
def test_winning_or_losing_everything_is_finite(size):
    elo = {f"e{n}": 3000 * n for n in range(size)}
    ratings = rated(RoundRobin, elo, random.Random(1), pairs=3)
    assert all(math.isfinite(ratings.elo(e) + ratings.margin(e)) for e in elo)
    assert sorted(elo, key=ratings.elo) == list(elo)


def test_a_knockout_is_too_short_for_chances():
    ratings = rated(Knockout, {f"e{n}": 0 for n in range(16)}, random.Random(1))
    assert "e0" in ratings and ratings.top_three("e0") is None
