from collections import Counter

import pytest

from referee.formats.double_elimination import DoubleElimination
from referee.formats.match import FormatOptions, GameResult
from tests.support.simulation import Simulation


@pytest.mark.parametrize("size", range(2, 66))
def test_everyone_but_the_champion_loses_twice(size):
    simulation = Simulation(size, luck=size, format="double-elimination")
    simulation.play(order=size)
    bracket = simulation.contest.format
    defeats = Counter(entry for match in bracket.matches() for entry in match.losers)
    champion, *others = (placing.entry for placing in bracket.placings())
    assert {defeats[entry] for entry in others} == {2}
    assert defeats[champion] == len(bracket.finals) - 1
    assert not any(match.decided_by == "walkover" for match in bracket.matches())


@pytest.mark.parametrize(
    ("upsets", "best_two", "finals"),
    [
        ((), [0, 1], 1),
        (("grand-final",), [0, 1], 2),
        (("grand-final", "grand-final-reset"), [1, 0], 2),
        (("winners-round-1-1",), [0, 1], 2),
    ],
)
def test_places_and_the_reset(upsets, best_two, finals):
    bracket = DoubleElimination("01234567", FormatOptions())
    while fixture := next(bracket.due(), None):
        won = int((fixture.first < fixture.second) != (fixture.match in upsets))
        bracket.record(GameResult(fixture, (won, 1 - won), (0, 0), (False, False)))
    placings = bracket.placings()
    assert [placing.place for placing in placings] == [1, 2, 3, 4, 5, 5, 7, 7]
    assert [int(placing.entry) for placing in placings[:2]] == best_two
    assert len(bracket.finals) == finals
