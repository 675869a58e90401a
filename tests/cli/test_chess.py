import io
import re
import sys
from pathlib import Path

import chess.pgn
import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, ROOT, write
from tests.support.machine import needs_program

RESULTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "*": (0, 0)}
MATE_IN_ONE = "1. f3 e5 2. g4"


def read_pgn(results):
    text = io.StringIO(referee("export", results, "--to", "pgn").stdout)
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert not any(game.errors for game in games)
    return games


def assert_pgn_agrees(results):
    records = referee_json("export", results, "--to", "json")["games"]
    for game, record in zip(read_pgn(results), records, strict=True):
        tags, moves = game.headers, [move.uci() for move in game.mainline_moves()]
        assert (tags["WhiteEntry"], tags["BlackEntry"]) == (record["white"], record["black"])
        assert RESULTS[tags["Result"]] == (record["points"]["white"], record["points"]["black"])
        assert moves == [*record["opening"], *(move["move"] for move in record["moves"])]
        assert record["score"] is None
        if record["ending"] == "finished" and "limit" not in record["reason"]:
            assert game.end().board().result(claim_draw=True) == tags["Result"]


@needs_program("/usr/games/stockfish")
@pytest.mark.thorough
def test_a_knockout_with_stockfish_reaches_a_podium_and_its_pgn_reads_back():
    stockfish = f"{ROOT / 'tournaments' / 'stockfish'}:depth=6"
    entries = [stockfish, "reference:depth=2", "negamax:depth=2", "sample", "random"]
    write("cup.toml", f'game = "chess"\nseeding = "listed"\nentries = {entries}')
    report = referee("run", "cup.toml", "--move-time", 30).stdout
    assert "by checkmate" in report and "1st" in report and "disc" not in report
    rows = referee_json("standings", "cup.toml", "--json")["standings"]
    assert [(row["entry"], row["place"]) for row in rows[:2]] == [
        ("stockfish", 1),
        ("reference", 2),
    ]
    assert not any(row["forfeits"] for row in rows)
    assert "Verified" in referee("verify", "cup.toml").stdout
    assert_pgn_agrees("cup.toml")
    assert "Try: --to pgn" in referee("export", "cup.toml", "--to", "ggf", status=2).stderr


@pytest.mark.thorough
def test_forfeits_and_awkward_names_survive_in_pgn():
    write("bots/one.py", BROKEN)
    write("bots/two.py", BROKEN)
    write("bots/rude/bot.py", "def find_best_move(turn): return '} 1-0 [%clk 9:00:00]'")
    write("bots/rude/bot.toml", """name = 'Jüri "]\\'""")
    referee("run", "bots", "--game", "chess", "--format", "round-robin", "--move-time", 30)
    assert_pgn_agrees("bots")
    games = read_pgn("bots")
    assert {game.headers["Result"] for game in games} == {"1-0", "0-1", "*"}
    assert "Jüri ']/" in {game.headers["White"] for game in games}
    referee("play", "bots/rude", "sample", "--game", "chess", "--move-time", 30, "--out", "rude")
    (game,) = read_pgn("rude")
    assert (game.headers["Termination"], game.headers["Result"]) == ("rules infraction", "0-1")
    assert game.clock() is None


@pytest.mark.parametrize("name", ["swiss", "double-elimination", "league-knockout"])
@pytest.mark.thorough
def test_the_other_formats_play_chess(name):
    write("bots/first.py", FIRST_MOVE)
    write("bots/last.py", LAST_MOVE)
    entries = ["bots/*", "reference:depth=1"]
    write("cup.toml", f'game = "chess"\nentries = {entries}\n[match]\nextra_pairs = 0')
    referee("run", "cup.toml", "--format", name, "--move-time", 30)
    assert referee_json("standings", "cup.toml", "--json")["standings"][0]["entry"] == "reference"
    assert "Verified" in referee("verify", "cup.toml").stdout


@pytest.mark.thorough
def test_a_new_chess_bot_is_checked_and_played_with_no_flag():
    referee("new", "ada", "--game", "chess")
    assert re.search("ok +must take en passant", referee("check", "ada").stdout)
    (game,) = referee_json("play", "sample", "ada", "--opening", MATE_IN_ONE, "--json")
    assert (game["game"], game["winner"], game["reason"]) == ("chess", "black", "by checkmate")


@pytest.mark.thorough
def test_a_chess_bot_is_studied():
    flags = ("--game", "chess", "--depth", 1, "--max-depth", 2, "--openings", 1)
    referee("study", "reference", *flags, "--out", "study")
    report = Path("study/report.md").read_text(encoding="utf-8")
    assert " by " in report and "branching factor" in report and "disc" not in report


def test_a_bot_in_chess_py_sees_a_board_with_the_whole_game():
    write(
        "chess.py",
        """
        import chess

        def find_best_move(turn):
            assert (turn.me, turn.opponent) == (chess.BLACK, chess.WHITE)
            assert set(turn.legal_moves) == set(turn.board.legal_moves)
            turn.board.clear()
            assert [move.uci() for move in turn.position.move_stack] == ["f2f3", "e7e5", "g2g4"]
            return turn.position.parse_san("Qh4")
        """,
    )
    flags = ("--opening", MATE_IN_ONE, "--move-time", 30, "--json")  # the import names the game
    (game,) = referee_json("play", "sample", "chess.py", *flags)
    assert game["detail"] == "chess won by checkmate."


def test_one_students_bot_toml_cannot_change_the_game_of_the_class():
    write("bots/one.py", FIRST_MOVE)
    write("bots/two.py", FIRST_MOVE)
    referee("new", "bots/ada", "--game", "chess")
    assert "The game is reversi, but 1 bot is for another: ada (chess)" in (
        referee("run", "bots", "--dry-run").stderr
    )
    referee("new", "bots/bob", "--game", "chess")
    referee("import", "bots", "--into", "contest")
    assert 'game = "chess"' in Path("contest/tournament.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ada", "sample"), "bot.toml: There is no game called 'Chess'. Did you mean chess?"),
        (("negamax", "sample"), "Give --game chess"),
        (("sample", "sample", "--game", "chees"), "Did you mean chess?"),
        (("sample", "sample", "--game", "reversi", "--rules", "cup.toml"), "is for chess, and"),
        (("sample", "sample", "--rules", "cup.toml", "--opening", "e4 e4"), "black's move 1, 'e4'"),
    ],
)
@pytest.mark.thorough(keep=2)
def test_a_mistake_about_the_game_is_named(arguments, message):
    write("cup.toml", 'game = "chess"')
    write("ada/bot.toml", 'game = "Chess"')
    assert message in referee("play", *arguments, status=2).stderr


def test_a_kit_for_another_game_is_a_verdict():
    write("ada/bot.toml", f'command = ["{sys.executable}"]\nspeaks = "gtp"')
    (game,) = referee_json("play", "ada", "sample", "--game", "chess", "--json")
    assert 'the game is chess, which speaks = "gtp" cannot play' in game["detail"]
