import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.formats.match import GameResult
from referee.formats.series.comparison import Verdict
from referee.formats.series.sprt import log_likelihood_ratio, pairs_to_go
from tests.support.comparisons import compare, imagined_games


@pytest.mark.parametrize(
    ("pairs", "elos", "ratio"),
    [  # from fastchess's own tests
        ([223, 9863, 21279, 10037, 246], (0.5, 2.5), -3.07),
        ([871, 26175, 55983, 26678, 821], (0, 2), -4.98),
    ],
)
def test_the_ratio_is_that_of_fastchess(pairs, elos, ratio):
    assert log_likelihood_ratio(pairs, *elos) == pytest.approx(ratio, rel=0.01)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "stronger"), (200, "not_stronger")])
def test_it_is_seldom_wrong(elo, wrong):
    """At a wide margin, where the games are fewest. scripts/bench compare does far more."""
    verdicts = Counter(compare(imagined_games(elo, 0.1, seed), 200).verdict for seed in range(200))
    assert 0 < verdicts[wrong] <= 14 and not verdicts["undecided"]


@settings(max_examples=25)
@given(st.integers(-300, 300), st.integers(0, 999), st.integers(2, 40))
def test_the_order_of_finishing_changes_nothing(elo, seed, jobs):
    games = imagined_games(elo, 0.2, seed)
    alone, together = compare(games, 200), compare(games, 200, jobs, random.Random(seed))
    assert (alone.verdict, alone.pairs.pairs) == (together.verdict, together.pairs.pairs)


def test_repeats_are_no_evidence():
    repeating = compare(lambda number: (1, number % 2, False), 50)
    assert (repeating.verdict, repeating.pairs.counted) == (Verdict.UNDECIDED, 1)
    assert repeating.has_given_up


@pytest.mark.parametrize("seed", range(5))
def test_a_forfeit_weighs_as_any_other_loss(seed):
    games = imagined_games(0, 0, seed)
    crashing = compare(lambda number: (*games(number)[:2], not games(number)[0]), 100)
    losing = compare(games, 100)
    assert (crashing.verdict, crashing.pairs.elo) == (losing.verdict, losing.pairs.elo)
    assert crashing.pairs.forfeited > losing.pairs.forfeited == 0


def test_one_difference_is_enough_not_to_be_identical():
    assert compare(lambda number: (0.5, number // 2, False), 50).verdict is Verdict.IDENTICAL
    nearly = compare(lambda number: (0.5, number // 2 if number else -1, False), 50)
    assert nearly.verdict is Verdict.NOT_STRONGER


def test_the_forecast_is_near_the_mean_and_shrinks_towards_a_bound():
    assert pairs_to_go([0, 0, 0, 0, 20], 50) < 5 < pairs_to_go([0, 0, 0, 0, 5], 50) < 40
    assert 150 < pairs_to_go([10, 0, 22, 0, 13], 50) < 260


@given(st.lists(st.integers(0, 50_000), min_size=5, max_size=5), st.floats(1, 400))
def test_any_counts_give_figures(pairs, margin):
    assert -1e-6 <= pairs_to_go(pairs, margin) < 1e7


def test_games_stored_past_the_verdict_open_and_change_nothing():
    comparison = compare(lambda number: (0, number, True), 50)
    (match,), judged = comparison.matches(), comparison.pairs.judged
    for fixture in map(match.fixture, range(2 * judged, 2 * judged + 40)):
        assert comparison.is_due(fixture)
        seats = (0, 1) if fixture.number % 2 else (1, 0)
        comparison.record(GameResult(fixture, seats, (0, 0), (False, False), fixture.number))
    assert (comparison.verdict, comparison.pairs.judged) == (Verdict.NOT_STRONGER, judged)
