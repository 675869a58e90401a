import pytest

from referee.formats.match import FormatOptions, GameResult, Match


def play(discs_of_a, seed=0):
    """A match in which `a` ends its games with these discs."""
    match = Match("final", "Final", FormatOptions(seed))
    match.entries = ["a", "b"]
    for discs in discs_of_a:
        fixture = match.due()[0]
        first = discs if fixture.first == "a" else 64 - discs
        point = (first > 32) + (first == 32) / 2
        match.add(GameResult(fixture, (point, 1 - point), (first, 64 - first), (False, False)))
        match.decide()
    assert not match.due()
    return match


@pytest.mark.parametrize(
    ("discs", "winner", "rule"),
    [
        ([33, 32], "a", "points"),
        ([31, 31], "b", "points"),
        ([33, 10], "b", "score"),
        ([40, 24, 50, 20], "a", "extra_pairs"),
        ([32, 32, 32, 32, 32, 32, 32, 31], "b", "extra_pairs"),
    ],
)
def test_the_rules_decide_in_order(discs, winner, rule):
    match = play(discs)
    assert (match.winner, match.decided_by) == (winner, rule)


def test_a_lot_from_the_seed_ends_an_endless_tie():
    matches = [play([40, 24] * 4, seed) for seed in range(20)]
    assert {match.decided_by for match in matches} == {"lot"}
    assert {match.winner for match in matches} == {"a", "b"}
    assert play([40, 24] * 4, seed=7).winner == matches[7].winner


def test_colours_swap_within_a_pair():
    results = play([40, 40]).results.values()
    assert [result.fixture[2:] for result in results] == [("a", "b"), ("b", "a")]
