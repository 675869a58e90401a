"""What holds for every format, at every size, with forfeits and rulings."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.tournament.contest import Contest
from referee.tournament.settings import Settings
from tests.support.simulation import Simulation

FORMATS = {
    "knockout": {"format": "knockout"},
    "round-robin": {"format": "round-robin"},
    "swiss": {"format": "swiss"},
    "double-elimination": {"format": "double-elimination"},
    "league-knockout": {"format": "league-knockout", "top": 4},
    "swiss-knockout": {"format": "league-knockout", "league": "swiss", "top": 6},
}
every_format = pytest.mark.parametrize("rules", FORMATS.values(), ids=FORMATS)
SIZES = st.integers(2, 12) | st.integers(2, 65)
BROKEN = st.sampled_from([0, 0.1, 0.5, 0.9, 1])


def table(contest):
    return [(row.entry.id, row.placing, row.prize, row.tally) for row in contest.standings()]


def check_outcome(simulation):
    contest = simulation.contest
    assert contest.format.finished and not any(contest.format.games_left())
    assert not list(contest.format.due())
    rows = contest.standings()
    assert sorted(row.entry.id for row in rows) == sorted(contest.entries)
    placed = [row for row in rows if row.entry.id not in contest.disqualified]
    places = [row.placing.place for row in placed]
    assert places == [places.index(place) + 1 for place in places] == sorted(places)
    assert all((row.placing.place, row.prize) == (None, 0) for row in rows[len(placed) :])
    assert not any(contest.disqualified.intersection(game[2:]) for game in contest.game_ids)
    working = [row for row in placed if not simulation.is_broken(row.entry.id)]
    assert sum(row.prize for row in rows) == sum(row.prize for row in working)
    assert sum(row.prize for row in rows) == pytest.approx(sum((15, 10, 5)[: len(working)]))
    assert table(Contest(simulation.store)) == table(contest), "it must resume to the same"


@every_format
@pytest.mark.thorough(keep=1)
def test_it_finishes_in_the_games_forecast(rules):
    is_round_robin = Settings("", **rules).league_format == "round-robin"
    for size in [*range(2, 18), 33, 64, 65] if is_round_robin else range(2, 66):
        simulation = Simulation(size, luck=size, extra_pairs=0, **rules)
        forecast = sum(simulation.contest.format.games_left())
        simulation.play(order=size)
        check_outcome(simulation)
        matches = {match.id for match in simulation.contest.format.matches()}
        assert len(simulation.store.stored) == forecast + 2 * ("grand-final-reset" in matches)


@pytest.mark.thorough(keep=1)
@every_format
@settings(max_examples=20)
@given(SIZES, st.integers(), BROKEN, st.integers())
def test_the_order_of_finishing_changes_nothing(rules, size, luck, broken, order):
    first, second = (Simulation(size, luck, broken, **rules) for _ in range(2))
    first.play(order)
    second.play(jobs=1)
    check_outcome(first)
    assert table(first.contest) == table(second.contest)


@every_format
@settings(max_examples=25)
@given(SIZES, st.integers(), BROKEN, st.randoms(use_true_random=True))
@pytest.mark.thorough(keep=1)
def test_rulings_at_any_moment(rules, size, luck, broken, dice):
    simulation = Simulation(size, luck, broken, **rules)
    contest = simulation.contest
    for _ in range(dice.randint(1, 4)):
        games = dice.randint(0, sum(contest.format.games_left()) + 4)
        under_way = simulation.play(dice.random(), games)
        entry = dice.choice([*contest.entries, *sorted(contest.disqualified) * size])
        kind = "reinstate" if entry in contest.disqualified else "disqualify"
        simulation.rule(dice.choice([kind, kind, "replace"]), entry)
        for game in under_way:
            simulation.finish(*game)
    played = len(simulation.store.stored)
    simulation.play(dice.random())
    check_outcome(simulation)
    assert all(
        game.result == simulation.result(game.result.fixture)
        for game in simulation.store.stored
        if not contest.is_superseded(game.id)
    ), "only the games of the current bots count"
    assert not any(contest.is_superseded(game.id) for game in simulation.store.stored[played:])

    if not contest.rulings[-1].kept:  # or else when a ruling was made matters, by design
        early = Simulation(size, luck, broken, **rules)
        for ruling in contest.rulings:
            early.rule(ruling.kind, ruling.entry)
        early.play()
        assert table(early.contest) == table(contest)


@pytest.mark.thorough
@every_format
@settings(max_examples=15)
@given(SIZES, st.integers(), BROKEN, st.booleans())
def test_undoing_a_ruling_costs_no_game(rules, size, luck, broken, by_replacing):
    simulation = Simulation(size, luck, broken, **rules)
    simulation.play()
    before = table(simulation.contest)
    entry = random.Random(luck).choice(before[:3])[0]
    simulation.rule("replace" if by_replacing else "disqualify", entry)
    simulation.play()
    check_outcome(simulation)
    simulation.rule("replace" if by_replacing else "reinstate", entry, digest="first")
    assert simulation.contest.format.finished and table(simulation.contest) == before
