import re
import shlex

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, LAST_MOVE, write

AMPLE = ("--move-time", 30)


def test_colours_alternate_and_later_pairs_use_openings():
    games = referee_json("play", "sample", "random", "--games", 5, "--json", *AMPLE)
    assert [game["black"] for game in games] == ["sample", "random"] * 2 + ["sample"]
    openings = [game["opening"] for game in games]
    assert [] == openings[0] == openings[1] != openings[2] == openings[3] != openings[4]


def test_one_opening_for_every_game():
    games = referee_json(
        "play", "sample", "sample", "--games", 3, "--opening", "F5d6", "--json", *AMPLE
    )
    assert [game["opening"] for game in games] == [["f5", "d6"]] * 3


def test_the_games_are_saved_where_it_says():
    folder = re.search("Results are in (.*)", referee("play", "sample", "random", *AMPLE).stdout)[1]
    assert len(referee_json("export", folder, "--to", "json")["games"]) == 1
    refusal = referee("play", "sample", "reference", "--out", folder, status=2).stderr
    assert "already holds results" in refusal and "reference was added" in refusal


def test_rules_come_from_a_tournament_file():
    write("rules.toml", "[limits]\nmove_time = 0.25")
    write("slow.py", "def find_best_move(turn):\n    while True: pass")
    (game,) = referee_json("play", "slow.py", "sample", "--rules", "rules.toml", "--json")
    assert "0.250 s allowed" in game["detail"]


@pytest.mark.thorough
def test_a_forfeit_comes_with_its_evidence_and_commands_that_reproduce_it():
    source = """
        import random
        def find_best_move(turn):
            print("thinking")
            assert turn.position.count(0) > turn.options["until"], "too few squares"
            return random.choice(turn.legal_moves)
    """
    write("my bots/ada.py", source)
    (game,) = referee_json(
        "play", "my bots/ada.py:until=50", "sample", "--out", "my games", "--json", *AMPLE
    )
    write("my bots/ada.py", "edited since")
    report = referee("explain", "my games").stdout
    for fact in ("a b c d e f g h", "to move", "30.00 s allowed", "too few squares", "ada.py:4"):
        assert fact in report
    commands = re.findall("referee (play .*)", report)
    assert len(commands) == 2
    for command in commands:
        (again,) = referee_json(*shlex.split(command), "--json")
        assert again["detail"].split(" crashed")[1] == game["detail"].split(" crashed")[1]
        moves = again["opening"] + [move["move"] for move in again["moves"]]
        assert moves == [move["move"] for move in game["moves"]]


@pytest.mark.thorough
def test_a_series_gives_the_score_the_elo_and_the_distinct_games():
    bots = (write("a.py", FIRST_MOVE), write("b.py", LAST_MOVE))
    report = referee("play", *bots, "--games", 6, "--opening", "f5", *AMPLE).stdout
    assert "2 pairs that repeated" in report and "over 1 distinct pair" in report
    report = referee("play", write("c.py", "]"), "sample", "--games", 8, *AMPLE).stdout
    assert "sample beat c 8-0" in report and "c forfeited 8 games" in report
    assert "Elo difference" in report and "no Elo difference" not in report


@pytest.mark.thorough
def test_ggf_holds_every_move_and_the_result():
    write("A]B[;)/bot.py", "def find_best_move(turn):\n    while True: pass")
    passing = ("--opening", "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8", "--games", 2)
    games = referee_json("play", "sample", "random", *passing, "--out", "out", "--json", *AMPLE)
    lines = referee("export", "out", "--to", "ggf").stdout.splitlines()
    for game in games:
        line = lines[game["id"] - 1]
        assert re.fullmatch(r"\(;GM\[Othello\](\w+\[[^][]*\])+;\)", line)
        plies = re.findall(r"(?<=\])([BW])\[(\w+)", line)
        moves = game["opening"] + [move["move"] for move in game["moves"]]
        assert [move.replace("PA", "pass") for _, move in plies] == moves and plies[16] == (
            "B",
            "PA",
        )
        assert f"RE[{game['score']['black'] - game['score']['white']:+}.000]" in line
    referee("play", "A]B[;)", "sample", "--move-time", 0.1, "--out", "late")
    assert "PB[A_B__)]PW[sample]RE[-64.000:t]" in referee("export", "late", "--to", "ggf").stdout
