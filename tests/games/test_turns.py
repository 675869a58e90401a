"""Chance, extra turns, moves of any text, and games of any length."""

import json
import shlex
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import referee as api
from referee.entries.game_files import choose_game
from referee.games import CHANCE, History
from referee.games.luck import Dice
from referee.games.notation import Notation, as_typed, without_comment
from referee.games.rules import MOST_MOVES
from referee.sdk.follower import Follower
from tests.support.commands import referee, referee_json
from tests.support.editing import execute
from tests.support.files import GAMES, LAST_MOVE, write

PIG = GAMES / "pig.py"
NIM = (GAMES / "nim.py").read_text()


def rolls(game):
    """By the colour that moved after each."""
    found = {}
    for event, move in pairwise(game["moves"]):
        if event["color"] == CHANCE:
            found.setdefault(move["color"], []).append(event["move"])
    return found


def play_pig(out):
    bots = write("ada.py", LAST_MOVE), write("bob.py", "import os\n" + SPY)
    command = "play", *bots, "--game", f"{PIG}:goal=40", "--games", 4, "--seed", 1, "--out", out
    return referee_json(*command, "--move-time", 30, "--json")


SPY = """
def find_best_move(turn):
    print(dict(os.environ), vars(turn))
    return turn.legal_moves[0 if turn.state.at_stake < 9 else -1].upper()
"""


def test_a_pair_shares_luck_that_no_seed_gives_no_bot_sees_and_verify_audits():
    games, again = play_pig("results"), play_pig("again")
    assert {game["ending"] for game in games} == {"finished"}
    pairs = [rolls(game) for game in games]
    alike = [
        all(a == b for color in one for a, b in zip(one[color], other.get(color, ()), strict=False))
        for one in pairs
        for other in [*pairs, *map(rolls, again)]
    ]
    assert sum(alike) == 8  # each game is like itself and its partner
    ((secret,),) = execute("SELECT json ->> 'secret' FROM settings")
    referee("export", "results", "--to", "html", "--out", "site")
    seen = [
        file.read_text() for file in (*Path("site").rglob("*.*"), *Path("results/logs").iterdir())
    ]
    seen.append(referee("export", "results", "--to", "json").stdout)
    assert len(secret) == 64 and not any(secret in text for text in seen)
    assert api.verify("results") == []
    execute("UPDATE settings SET json = json_set(json, '$.secret', 'another')")
    assert any("chance gave 'rolls" in difference for difference in api.verify("results"))


def test_events_follow_their_weights():
    game = choose_game(write("pig.py", PIG.read_text().replace('": 1 for', '": face for')))
    drawn = Counter(Dice(str(secret)).next_event(History(game)) for secret in range(2100))
    assert all(abs(drawn[f"rolls {face}"] - 100 * face) < 70 for face in range(1, 7))


def test_a_real_pass_and_an_extra_turn_are_moves_like_any_other():
    history = History(choose_game(PIG), ["rolls 3", "roll, ONCE more", "rolls 4", "pass"])
    assert [action.color for action in history.log] == [CHANCE, "red", CHANCE, "red"]
    assert history.plies == 2 and history.played == history.moves
    kalah = History(choose_game("kalah"), ["3", "1"])
    assert [tuple(action) for action in kalah.log] == [("south", "3", False), ("south", "1", False)]


def test_moves_that_differ_only_in_case_stay_apart():
    source = NIM.replace("str(n) for", "['', 'Bx', 'bx', 'C'][n] for").replace(
        "int(move)", "len(move)"
    )
    history = History(choose_game(write("nim.py", source)))
    assert [history.find(text) for text in ("Bx", "bx ", "BX", "c")] == ["Bx", "bx", None, "C"]


@given(
    st.lists(st.text(min_size=1).filter(lambda text: text.isprintable() and text == text.strip()))
)
def test_any_moves_can_be_typed_on_one_line(moves):
    line = " ".join(map(as_typed, moves))
    assert Notation.split(None, without_comment(f"{line} # a comment")) == moves


@pytest.mark.thorough
def test_a_forfeit_is_repeated_with_the_same_events():
    fails_late = "def find_best_move(turn): return 'x' if len(turn.moves) > 5 else 'pass'"
    command = "play", write("ada.py", fails_late), write("bob.py", LAST_MOVE), "--game", PIG
    (game,) = referee_json(*command, "--move-time", 30, "--out", "out", "--json")
    line = next(s for s in referee("explain", "out", 1).stdout.splitlines() if "--opening" in s)
    (again,) = referee_json(*shlex.split(line.partition("referee ")[2]), "--json")
    assert again["opening"] == [move["move"] for move in game["moves"]]
    assert (again["ending"], again["moves"]) == ("illegal_move", [])


def test_a_bot_that_is_sent_the_whole_game_follows_an_undo():
    follower = Follower(choose_game(GAMES / "nim.py"), "first")
    for moves, left in (["1", "1"], 13), (["3", "2"], 10), ([], 15):
        follower.take(moves, are_new=False)
        assert follower.view({}, []).make_position().state[0] == left


def test_two_bots_that_could_play_for_ever_draw():
    game = choose_game(write("nim.py", NIM.replace("(1, 2, 3)", "(0, 1, 2)[: 3 * position[0]]")))
    history = History(game, ["0"] * MOST_MOVES)
    assert history.is_over and not history.legal
    assert history.outcome == (None, None, "at the limit of 20,000 moves")


def test_a_bot_that_asks_gets_only_the_new_moves():
    bot = """
        import json, sys
        print(json.dumps({"type": "hello", "protocol": 1}), flush=True)
        for message in map(json.loads, sys.stdin):
            print("got", message.get("moves", message.get("parameters")))
            if message["type"] == "start":
                print(json.dumps({"type": "ready", "only_new_moves": ASKS}), flush=True)
            elif message["type"] == "turn":
                print(json.dumps({"type": "move", "id": message["id"], "move": "1"}), flush=True)
    """
    for name, asks in ("new", True), ("all", False):
        write(f"{name}/main.py", bot.replace("ASKS", str(asks)))
        write(f"{name}/bot.toml", 'command = ["python", "main.py"]\nspeaks = "json"')
    api.play("new", "all", game=f"{GAMES / 'nim.py'}:stones=6", move_time=30, out="out")
    new, whole = (
        [
            line[4:]
            for line in Path(f"out/logs/1-{color}.txt").read_text().splitlines()
            if "got" in line
        ]
        for color in ("first", "second")
    )
    assert new[:4] == ["{'stones': 6}", "[]", str(["1"] * 2), str(["1"] * 2)]
    assert whole[1:4] == [str(["1"] * length) for length in (1, 3, 5)]


@pytest.mark.thorough
def test_a_position_may_have_50_000_moves_and_a_verdict_stays_short():
    wide = NIM.replace("(1, 2, 3) if n <= position[0]", "range(1, 50_001) if position[0] > 0")
    bots = write("ada.py", LAST_MOVE), write("bob.py", "def find_best_move(turn): return 'x'")
    won, lost = api.play(*bots, games=2, game=write("nim.py", wide), move_time=30, jobs=1)
    assert (
        won.moves[0].move == "50000" and lost.ending == "illegal_move" and len(lost.detail) < 1500
    )


def test_a_position_has_the_same_names_in_every_game():
    turn = api.make_turn('"rolls 6"', game=f"{PIG}:goal=6")
    assert (turn.me, turn.opponent, turn.legal_moves) == (
        "red",
        "blue",
        ["Roll, once more", "pass"],
    )
    rolling, won = map(turn.position.play, turn.legal_moves)
    assert rolling.to_move == CHANCE and rolling.chances["rolls 1"] == pytest.approx(1 / 6)
    assert rolling.play("rolls 2").state.at_stake == 8 and not rolling.outcome
    assert won.is_over and won.outcome.winner == "red" and turn.game.goal == 6
    with pytest.raises(ValueError, match="'jump' is not legal"):
        turn.position.play("jump")
    assert json.dumps(turn.board) == '{"banked": [0, 0], "seat": 0, "at_stake": 6, "die": 6}'
