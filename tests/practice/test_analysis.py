from types import SimpleNamespace

import pytest

from referee.practice.analysis.judging import Analysis, Judgement


@pytest.mark.parametrize(
    ("values", "losing"),
    [
        ([(4, -2), (6, 2), (2, -8), (-8, -20)], 3),  # it was let back in after the first slip
        ([(0, -2), (-2, -2)], 1),  # throwing away a draw loses too
        ([(5, 1), (2, 1), (-3, -9)], 1),  # the estimates crossed zero between two moves
        ([(-1, -9), (-9, -30)], None),
    ],
)
def test_the_move_that_lost(values, losing):
    moves = [
        Judgement(number, "black", "a1", played, "b2", best, exact=False)
        for number, (best, played) in enumerate(values, 1)
    ]
    found = Analysis(16, moves).losing_move(
        SimpleNamespace(game="reversi", fault=None, winner="white")
    )
    assert (found and found.number) == losing
    assert not Analysis(16, moves).losing_move(SimpleNamespace(fault="black", winner="white"))
