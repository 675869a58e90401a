from collections import Counter

import pytest

from referee.ladder.matchmaking import GAMES, MARGIN, Matchmaker
from referee.ladder.ratings import FIRST_VERSION, RatingTable, successor_of, with_games
from referee.ladder.teams import Belief
from tests.support.imagined_ladder import imagined_class, play_ladder


def test_the_prizes_get_most_care_and_everyone_plays():
    strengths = imagined_class(0)
    games = play_ladder(strengths, 496, 0).games
    order = sorted(games, key=strengths.__getitem__)
    assert len(games) == 32 and min(games.values()) >= 8
    assert sum(games[n] for n in order[-6:]) > 2 * sum(games[n] for n in order[:6])


def test_it_rests_when_nothing_is_left_to_learn():
    strengths = [0, 100, 200, 700, 2000]
    table, games = play_ladder(strengths, 10_000, 0)
    assert games.total() < 5000
    assert all(table.margin(n) <= MARGIN or games[n] >= GAMES for n in table.ids)


def test_a_new_version_is_served_first_and_a_busy_one_not_at_all():
    priors = {n: Belief(50 * n, 25**2) for n in range(20)} | {20: successor_of(Belief(0, 25**2))}
    table, matchmaker = RatingTable(priors, {}), Matchmaker(200, 0)
    assert all(20 in matchmaker.choose(table, Counter()) for _ in range(20))
    assert matchmaker.choose(table, Counter(), busy={20}) is None


def test_games_against_a_version_that_leaves_are_not_forgotten():
    priors = {1: FIRST_VERSION, 2: Belief(100, 20**2)}
    before = RatingTable(priors, {(1, 2): (30, 40), (2, 1): (10, 40)}).belief(1)
    after = with_games(FIRST_VERSION, before.mean, priors[2], 30, 40)
    assert after.mean == pytest.approx(before.mean, abs=10) and 55**2 < after.variance < 75**2


def test_an_empty_ladder_and_one_of_a_single_bot_have_no_game():
    for priors in ({}, {1: FIRST_VERSION}):
        assert Matchmaker(2).choose(RatingTable(priors, {}, priors, 3), Counter()) is None
