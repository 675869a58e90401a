import pytest

from referee import make_turn
from referee.sdk.adapters import opponent_moves, since_own_move
from referee.sdk.loader import BotError
from tests.support.files import ROOT
from tests.support.table import BLACK_MUST_PASS

PIG = ROOT / "tests" / "support" / "games" / "pig.py"
RED_PASSES = '"rolls 3" "Roll, once more" "rolls 2" pass "rolls 4"'


@pytest.mark.parametrize(
    ("game", "moves", "told"),
    [
        ("reversi", "", [None]),
        ("reversi", "f5d6", ["d6"]),
        ("reversi", BLACK_MUST_PASS, [None]),
        ("reversi", BLACK_MUST_PASS + "c3", ["f8", "c3"]),
        ("kalah", "3", [None]),
        ("kalah", "3 1", ["3", "1"]),
        (PIG, '"rolls 3" "Roll, once more" "rolls 2"', [None]),
        (PIG, RED_PASSES, ["Roll, once more", "pass"]),
    ],
)
def test_the_opponents_moves_since_the_bots_own(game, moves, told):
    assert list(opponent_moves(make_turn(moves, game=game))) == told


def test_events_of_chance_are_among_all_that_happened():
    news = since_own_move(make_turn(f'{RED_PASSES} pass "rolls 6"', game=PIG))
    assert [(each.color, each.move) for each in news] == [
        ("chance", "rolls 4"),
        ("blue", "pass"),
        ("chance", "rolls 6"),
    ]


@pytest.mark.parametrize("helper", [since_own_move, opponent_moves])
def test_a_hidden_game_is_not_replayed(helper):
    with pytest.raises(BotError, match=r"hidden.*turn\.view"):
        list(helper(make_turn('"ace trey" low', game=PIG.with_name("high_card.py"))))
