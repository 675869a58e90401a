"""Seats for a person and for a bot under a debugger, and stepping through a game."""

import json
import re
import shlex
import subprocess

import pytest

from referee.games import History
from tests.support.commands import referee, referee_json, start_referee
from tests.support.files import FIRST_MOVE, write
from tests.support.machine import needs_unix
from tests.support.strategies import REVERSI
from tests.support.terminal import Terminal

AMPLE = ("--move-time", 30)


@pytest.mark.thorough
@needs_unix
def test_a_person_plays_a_whole_game_in_a_real_terminal():
    history = History(REVERSI)
    with Terminal(
        "play", write("first.py", FIRST_MOVE), "human", "--out", "out", *AMPLE
    ) as terminal:
        while not history.is_over:
            if history.color == "black":
                history.push(history.legal[0])
                continue
            terminal.wait_for(f"Move {history.move_number}, white>")
            board = "\n".join(terminal.text.splitlines()[1:17])
            assert sorted(re.findall("[a-h][1-8]", board)) == sorted(history.legal)
            terminal.type(f"{history.legal[-1].upper()}\n")
            history.push(history.legal[-1])
        assert terminal.finish() == 0
    (game,) = referee_json("export", "out", "--to", "json")["games"]
    assert (game["ending"], [move["move"] for move in game["moves"]]) == ("finished", history.moves)
    referee("verify", "out")


def test_mistakes_undo_and_resign():
    source = """
        calls = []
        def find_best_move(turn):
            calls.append(turn)
            turn.report(nodes=len(calls))
            return turn.legal_moves[0]
    """
    typed = "undo\na1\n\nd3\nundo\nf5\nresign\n"
    played = referee("play", "human", write("ada.py", source), "--json", *AMPLE, typed=typed)
    assert "no move to undo" in played.stderr and "a1 is not legal" in played.stderr
    (game,) = json.loads(played.stdout)
    assert [move["move"] for move in game["moves"]] == ["f5", "f4"]
    assert game["moves"][1]["info"] == {"nodes": 1}  # it has forgotten the undone line
    assert (game["ending"], game["fault"]) == ("resigned", "black")


def test_the_end_of_input_is_an_interruption():
    referee("play", "human", "sample", typed="d3\n", status=130)


def attach(source, typed="", *flags):
    write("bot.py", source)
    with start_referee("play", "attach", "sample", "--out", "out", "--move-time", 2) as run:
        while "a Python bot:" not in (line := run.stdout.readline()):
            assert line
        command = [*shlex.split(line.split("bot:")[1]), *flags]
        bot = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)
        run.communicate()
    assert run.returncode == 0
    return bot, referee_json("export", "out", "--to", "json")["games"][0]


@pytest.mark.thorough
def test_an_attached_bot_stops_at_a_breakpoint_and_has_no_clock():
    source = """
        import time
        def find_best_move(turn):
            if not turn.moves:
                breakpoint()
                time.sleep(2.5)
            while True:
                yield turn.legal_moves[0]
    """
    bot, game = attach(source, "p turn.time_left()\ncontinue\n", "--think", "0.01")
    assert (bot.returncode, game["ending"]) == (0, "finished") and "inf" in bot.stdout
    assert game["moves"][0]["ms"] > 2500
    referee("verify", "out")


def test_an_attached_bot_that_dies_ends_the_game():
    bot, game = attach("def find_best_move(turn):\n    1 / 0")
    assert "ZeroDivisionError" in bot.stderr and "it disconnected" in game["detail"]


def play_a_talkative_game():
    source = """
        def find_best_move(turn):
            print(f"[red]{turn.position.count(0)} empty\\x1b[2J")
            turn.report(depth=7, nodes=1234, score=-2.5)
            return turn.legal_moves[0]
    """
    referee("play", write("ada.py", source), "sample", "--out", "out", *AMPLE)


@needs_unix
def test_replay_steps_with_keys():
    play_a_talkative_game()
    with Terminal("replay", "out", 1) as terminal:
        terminal.wait_for("black, 2 discs", "q quit")
        for keys, expected in [
            ("\x1b[C", "[red]60 empty"),
            ("\x1b[C\x1b[C", "[red]58 empty"),
            ("\x1b[F", "finished"),
            ("\x1b[H\x1b[D ", "[red]60 empty"),
        ]:
            terminal.await_raw_mode()
            terminal.type(keys)
            terminal.wait_for(expected)
        assert re.search(r"1 black d3 +\d\.\d{3} s +7 +1,234 +-2\.5", terminal.text)
        terminal.await_raw_mode()
        terminal.type("q")
        assert terminal.finish() == 0


def test_replay_without_a_terminal_prints_everything():
    play_a_talkative_game()
    assert re.match(r"1  Friendly  \w+ (beat|drew with) ", referee("replay", "out").stdout)
    moves = referee("replay", "out", 1).stdout
    assert "| [red]58 empty" in moves and "\x1b" not in moves
    assert "has no game 2" in referee("replay", "out", 2, status=2).stderr
