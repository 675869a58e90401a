from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.formats.match import FormatOptions, GameResult
from referee.formats.pairing import best_pairs
from referee.formats.round_robin import RoundRobin
from referee.formats.swiss import Swiss
from tests.support.simulation import Simulation


def play_out(league, discs):
    """`discs` has what the first of two entries takes in both of their games; else it is level."""
    while fixture := next(league.due(), None):
        _, _, first, second = fixture
        own = discs.get(first + second, 64 - discs.get(second + first, 32))
        point = (own > 32) + (own == 32) / 2
        league.record(GameResult(fixture, (point, 1 - point), (own, 64 - own), (False, False)))
    return [(placing.entry, placing.place) for placing in league.placings()]


@pytest.mark.parametrize("size", [2, 3, 8, 13])
def test_in_a_round_robin_everyone_meets_with_both_colours(size):
    simulation = Simulation(size, format="round-robin", pairs=2)
    simulation.play()
    met = Counter(fixture[2:] for fixture in simulation.contest.game_ids)
    assert len(met) == size * (size - 1) and set(met.values()) == {2}


@pytest.mark.parametrize(
    ("discs", "expected"),
    [
        ({"ab": 33, "bc": 33, "ca": 40}, [("c", 1), ("b", 2), ("a", 3)]),
        ({"ab": 40, "bc": 40, "ca": 40}, [("a", 1), ("b", 1), ("c", 1)]),
    ],
)
def test_discs_break_a_tie_or_the_place_is_shared(discs, expected):
    assert play_out(RoundRobin("abc", FormatOptions(full_score=64)), discs) == expected


def test_with_discs_level_too_the_games_between_them_decide():
    discs = {"ba": 40, "ac": 40, "ad": 40, "bc": 40, "db": 40, "cd": 50}
    assert play_out(RoundRobin("abcd", FormatOptions(full_score=64)), discs)[:2] == [
        ("b", 1),
        ("a", 2),
    ]


def test_with_no_score_points_taken_from_the_strong_break_a_tie():
    """a and b have 4 points and drew their match, but a took its others from the stronger."""
    league = RoundRobin("bacd", FormatOptions())
    results = {"ac": 64, "bd": 64, "cd": 64}
    assert play_out(league, results)[:2] == [("a", 1), ("b", 2)]
    assert [placing.league for placing in league.placings()[:2]] == [(4, 11), (4, 9)]


@settings(max_examples=60)
@given(st.integers(2, 14) | st.integers(2, 65), st.integers(0, 13), st.integers())
def test_a_swiss_has_no_rematch_and_at_most_one_bye_each(size, rounds, luck):
    simulation = Simulation(size, luck, 0.1, format="swiss", rounds=rounds)
    simulation.play()
    swiss = simulation.contest.format
    wanted = rounds or (size - 1).bit_length() + 2
    assert len(swiss.rounds) == min(wanted, size - 1 + size % 2)
    pairs = [frozenset(match.entries) for match in swiss.matches()]
    assert len(set(pairs)) == len(pairs), "a bye is a meeting with None"
    for matches in swiss.rounds:
        seated = [entry for match in matches for entry in match.entries if entry]
        assert sorted(seated) == sorted(swiss.rows)


def all_pairings(seats):
    if not seats:
        yield []
    for partner in seats[1:]:
        rest = [seat for seat in seats[1:] if seat != partner]
        yield from ([(seats[0], partner), *pairs] for pairs in all_pairings(rest))


@given(
    st.lists(st.integers(0, 12), min_size=8, max_size=8),
    st.sets(st.sampled_from(list(combinations(range(8), 2)))),
)
def test_no_pairing_has_closer_points(halves, met):
    def cost(pairs):
        return sum((halves[a] - halves[b]) ** 2 for a, b in pairs)

    allowed = [pairs for pairs in all_pairings(list(range(8))) if met.isdisjoint(pairs)]
    found = best_pairs({seat: half / 2 for seat, half in enumerate(halves)}, met, 66, 0)
    assert (found in allowed and cost(found) == min(map(cost, allowed))) if allowed else not found


@pytest.mark.parametrize(
    ("tie_break", "expected"),
    # a beats b, d has the bye; then a beats d, b has it. Brightwell's factor is 64 / 2 rounds.
    [("buchholz", [4, 6, 6]), ("brightwell", [180 + 32 * 4, 112 + 32 * 6, 92 + 32 * 6])],
)
def test_swiss_tie_breaks(tie_break, expected):
    swiss = Swiss("abd", FormatOptions(rounds=2, tie_break=tie_break, full_score=64))
    assert play_out(swiss, {"ab": 40, "ad": 50}) == [("a", 1), ("b", 2), ("d", 3)]
    assert [placing.league.tie_break for placing in swiss.placings()] == expected


def test_a_disqualification_leaves_swiss_rounds_as_they_were_paired():
    simulation = Simulation(20, format="swiss")
    simulation.play()
    before = simulation.contest.format.pairings()
    simulation.rule("disqualify", simulation.contest.standings()[0].entry.id)
    swiss = simulation.contest.format
    assert swiss.finished and swiss.pairings() == before
    assert sum(match.decided_by == "walkover" for match in swiss.matches()) == len(before)


@pytest.mark.parametrize("league", ["round-robin", "swiss"])
def test_the_league_seeds_the_knockout(league):
    alone = Simulation(11, format=league)
    both = Simulation(11, format="league-knockout", league=league, top=4)
    alone.play()
    both.play()
    order = [row.entry.id for row in alone.contest.standings()]
    semi_finals = [match.entries for match in both.contest.format.knockout.rounds[0]]
    assert semi_finals == [[order[0], order[3]], [order[1], order[2]]]
    assert [row.entry.id for row in both.contest.standings()[4:]] == order[4:]
