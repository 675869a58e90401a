import json

from tests.support.commands import referee, referee_json
from tests.support.files import write

AMPLE = ("--move-time", 30)
BOT = """
    def ponder():
        return sum(number * number for number in range(200_000))

    def find_best_move(turn):
        print("hello \\x1b[2J")
        ponder()
        turn.report(depth=2, nodes=40, score=-1.5, pv=[(2, 2), "d3", (7, 7)])
        return 2, 2
"""


def test_one_move_with_its_figures_output_and_profile():
    arguments = "ask", write("ada.py", BOT), "--opening", "f5d6", *AMPLE
    answer = referee_json(*arguments, "--json")
    assert answer["info"] == {"depth": 2, "nodes": 40, "score": -1.5, "pv": "c3 d3 h8"}
    assert (answer["move"], answer["output"][:5], answer["ms"] > 0) == ("c3", "hello", True)
    report = referee(*arguments, "--profile").stdout
    assert "ada plays c3." in report and "It expects: c3 d3\n" in report and "\x1b" not in report
    assert "200,001  ponder.<genexpr>" in report and "ada.py:2" in report


def test_a_replay_shows_the_line_that_a_bot_expects():
    referee("play", write("ada.py", BOT), "sample", "--opening", "f5d6", "--out", "out", *AMPLE)
    assert "It expects: c3 d3\n" in referee("replay", "out", 1).stdout


def test_a_fault_is_the_answer():
    done = referee("ask", write("ada.py", BOT), "--json", *AMPLE, status=1)
    assert "illegal move at move 1: c3" in json.loads(done.stdout)["fault"]


def test_a_fen_names_the_game():
    mate = ("--position", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    assert "sample plays Ra8#." in referee("ask", "sample", *mate, *AMPLE).stdout
    assert "game is over" in referee("ask", "sample", *mate, "--opening", "Ra8", status=2).stderr
