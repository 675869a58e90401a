import json
import pickle
import sys
from copy import deepcopy
from importlib.util import find_spec
from random import Random

import pytest

from referee.errors import InputError
from referee.games import GameId, History, find_game
from referee.games.sight import is_sealed
from tests.support.commands import referee, referee_json
from tests.support.files import write

pytestmark = pytest.mark.skipif(
    not find_spec("pyspiel"),
    reason="OpenSpiel is not installed",
    even_in_ci=sys.version_info >= (3, 15) or sys.platform == "darwin",  # it may have no wheel
)


def history_of(name, *moves):
    return History(find_game(f"openspiel:{name}"), moves)


def what_it_is_told(history):
    return history.to_wire(), history.told(), history.legal


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("kuhn_poker", "kuhn_poker"),
        ("hex, swap=True, board_size=3", "hex,board_size=3,swap=true"),
        ("nim,pile_sizes=1;2", '{"game":"nim","pile_sizes":"1;2"}'),
    ],
)
def test_the_stored_id_and_what_a_bot_is_told_find_the_same_game(typed, stored):
    game = find_game(f"openspiel:{typed}")
    assert str(game.game_id) == f"openspiel:{stored}"
    for again in game.game_id, GameId.of(game.name, "", game.parameters):
        assert str(find_game(str(again)).spiel) == str(game.spiel)
    assert pickle.loads(pickle.dumps(game)).game_id == game.game_id


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("tic-tac-toe", "Did you mean tic_tac_toe?"),
        ("{}", "Name one of its games"),
        ("hex,size=3", "Its parameters are board_size=11"),
        ("hex,board_size=big", "must be a whole number"),
        ("hex,board_size=9999999", "at most"),
        ("go,board_size=50", "supports board size up to 19"),
        ("hanabi,colors=99", "it crashes"),
        ("hanabi,random_start_player=true", "could not be replayed"),
        ("bridge", "not a game for two"),
        ("kuhn_poker,players=3", "this is for 3"),
        ("negotiation", "could not be replayed"),
        ("latent_ttt", "hidden moves"),
        ("efg_game", "made from a file"),
        ("bargaining,instances_file=mine.txt", "would read a file"),
        pytest.param("hex,board_size=20000", "too large", marks=pytest.mark.only_on("linux")),
    ],
)
def test_a_refusal_gives_its_reason_and_no_noise(typed, reason, capfd):
    with pytest.raises(InputError) as refusal:
        find_game(f"openspiel:{typed}")
    assert reason in str(refusal.value)
    assert ".cc" not in str(refusal.value)
    assert capfd.readouterr() == ("", "")


def test_a_game_that_warns_is_loaded_and_copied_in_silence(capfd):
    position = history_of("quoridor").position
    copy = deepcopy(position)
    assert copy == position and copy.spiel is not position.spiel
    assert capfd.readouterr() == ("", "")


def test_a_player_is_told_its_own_card_and_not_the_other():
    told = [
        what_it_is_told(history_of("kuhn_poker", f"Deal:{own}", f"Deal:{other}"))
        for own, other in [(0, 1), (0, 2), (1, 2)]
    ]
    assert told[0] == told[1] == ({"view": "0"}, [], ["Pass", "Bet"])
    assert told[2] != told[1]


def test_a_simultaneous_move_is_sealed_until_both_have_moved():
    rock, paper = (history_of("matrix_rps", move) for move in ("Rock", "Paper"))
    assert is_sealed(rock)
    assert what_it_is_told(rock) == what_it_is_told(paper)
    for history in rock, paper:
        history.push("Scissors")
    assert (rock.outcome.winner, paper.outcome.winner) == ("player0", "player1")


def test_stakes_are_a_score_and_other_returns_are_a_reason():
    poker = history_of("kuhn_poker", "Deal:0", "Deal:2", "Bet", "Bet")
    assert poker.outcome[:2] == ("player1", {"player0": -2, "player1": 2})
    assert poker.game.awarded_score("player0") == {"player0": 2, "player1": -2}
    dilemma = history_of("matrix_pd", "Defect", "Cooperate")
    assert dilemma.outcome == ("player0", None, "with returns of 10 and 0")


def test_the_colour_that_moves_first_comes_first():
    chess = history_of("chess")
    assert chess.color == chess.game.colors[0] == "player1"


def test_every_action_has_a_name_of_its_own():
    from referee.games.open_spiel.bridge import _by_name

    names = {0: "a\nb ", 1: "up", 2: "up", 3: "", 4: "resign", 5: "pass"}
    assert list(_by_name(names)) == ["a b", "up(1)", "up(2)", "(3)", "resign(4)", "pass"]


def test_a_picture_has_no_colour_codes():
    twixt = history_of("twixt")
    twixt.push_random(Random(0))
    assert "\x1b" in str(twixt.position.spiel)
    text = twixt.game.scene(twixt.position, None).text
    assert text.isascii() and "\x1b" not in text and "[0m" not in text


@pytest.mark.thorough
def test_every_game_is_refused_or_replays_its_first_moves(capfd):
    from referee.games.open_spiel import games_for_two

    passed = 0
    for name in games_for_two():
        try:
            game = find_game(f"openspiel:{name}")
        except InputError:
            continue
        history, random = History(game), Random(0)
        for _ in range(10):
            history.push_random(random)
        again = History(game, history.moves)
        for viewer in *game.colors, None:
            assert game.scene(again.position, viewer) == game.scene(history.position, viewer), name
        passed += 1
    assert passed >= 75
    assert capfd.readouterr() == ("", "")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("goofspiel,num_cards=3", "turn.view.startswith('Point card') and turn.legal_moves[0]"),
        (
            "nim,pile_sizes=1;2",
            "turn.state.spiel.action_to_string(turn.state.spiel.legal_actions()[0])",
        ),
    ],
)
def test_bots_play_in_their_own_processes_and_the_results_verify(name, move):
    write("ada.py", f"def find_best_move(turn):\n    return {move}\n")
    rules = f"game = {json.dumps(f'openspiel:{name}')}\nentries = ['ada.py', 'random']\n"
    write("cup.toml", rules + "[match]\npairs = 1\nextra_pairs = 0\n")
    referee("run", "cup.toml", "--move-time", 30)
    games = referee_json("export", "cup.results", "--to", "json")["games"]
    assert [game["ending"] for game in games] == ["finished"] * 2
    referee("verify", "cup.results")
