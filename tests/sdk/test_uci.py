import re

import pytest

from tests.support.files import ROOT, write
from tests.support.machine import needs_program

STOCKFISH = ROOT / "tournaments" / "stockfish"
MATE_IN_ONE = "f3 e5 g4"
# It prints what it is told, and has the habits that the standard allows.
ECHO = r"""
import sys
for line in sys.stdin:
    sys.stderr.write(f"heard {line}")
    if line.startswith("uci\n"):
        print("A banner\noption name Own Book type check default false")
        print("option name Threads type spin default 2\n uciok\r")
    elif line.startswith("isready"):
        print("readyok")
    elif line.startswith("go"):
        print("info depth 3 seldepth 9 multipv 1 score cp -150 nodes 70 pv a2a3")
        print("info depth 4 score cp 900 lowerbound nodes 72 pv b2b3")
        print("info depth 4 score mate -2 upperbound nodes 75")
        print("info depth 2 multipv 2 score mate -1 nodes 80\ninfo string depth 99\n")
        print("bestmove\t" + sys.argv[1] + " ponder a2a3")
    sys.stdout.flush()
"""


def echo(move):
    write("engine/echo.py", ECHO)
    manifest = f'game = "chess"\ncommand = ["python", "echo.py", "{move}"]\nspeaks = "uci"'
    return write("engine/bot.toml", manifest).parent


@needs_program("/usr/games/stockfish")
def test_stockfish_sees_a_mate_and_reports_its_search(table):
    record = table.play("random", f"{STOCKFISH}:depth=3,Hash=1", opening=MATE_IN_ONE)
    assert record.detail.endswith("won by checkmate.")
    (move,) = record.moves
    assert (move.move, move.info["depth"], move.info["score"]) == ("d8h4", 3, 999)


@pytest.mark.parametrize("disabled", ["", "linux"], ids=["directly", "through the bridge"])
def test_the_conversation_with_an_engine(table, monkeypatch, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    record = table.play("random", f"{echo('d8h4')}:own_book=true,nodes=50", opening=MATE_IN_ONE)
    *heard, go = re.findall(r"heard (?!quit)(.*)", record.logs["black"])
    assert heard == [
        *(
            "uci",
            "setoption name Threads value 1",
            "setoption name Own Book value true",
            "ucinewgame",
            "isready",
        ),
        "position startpos moves f2f3 e7e5 g2g4",
    ]
    assert go.startswith("go nodes 50 movetime ") and 0 < int(go.split()[-1]) < 27_000
    assert record.moves[0].info == {"depth": 3, "nodes": 80, "score": -1.5, "pv": "a2a3"}


@pytest.mark.thorough
@pytest.mark.parametrize(("option", "has_clocks"), [("Own Book", True), ("Hash", False)])
def test_only_a_simple_engine_is_given_clocks_beside_its_move_time(table, option, has_clocks):
    write(engine := echo("d8h4") / "echo.py", engine.read_text().replace("Own Book", option))
    record = table.play("random", str(engine.parent), opening=MATE_IN_ONE)
    go = re.search(r"heard (go movetime .*)", record.logs["black"])[1]
    assert ("wtime" in go) == ("movestogo" in go) == has_clocks


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("move", "options", "verdict"),
    [
        ("(none)", "", "made an illegal move at move 2: (none)"),
        ("d8h4", ":own_bok=true", "no option own_bok. Did you mean own_book?"),
        ("d8h4", ":depth=deep", "depth must be a whole number"),
    ],
)
def test_an_engines_fault_is_named(table, move, options, verdict):
    assert verdict in table.play("random", f"{echo(move)}{options}", opening=MATE_IN_ONE).detail


def test_under_a_bank_an_engine_gets_both_clocks(table):
    record = table.play("random", echo("d8h4"), opening=MATE_IN_ONE, move_time=2, bank=60)
    go, wtime, white, btime, black, *increments = (
        record.logs["black"].partition("heard go")[2].partition("\n")[0].split(" ")
    )
    assert (go, wtime, white, btime) == ("", "wtime", "62000", "btime")
    assert 55_000 < int(black) < 62_000 and increments == ["winc", "2000", "binc", "2000"]


def test_an_option_may_ask_for_more_threads(table):
    log = table.play("random", f"{echo('d8h4')}:threads=2", opening=MATE_IN_ONE).logs["black"]
    assert re.findall("Threads value (.)", log) == ["2"]


def test_an_engine_that_reads_only_the_clocks_is_given_them(table):
    record = table.play("random", echo("d8h4"), opening=MATE_IN_ONE, move_time=10)
    assert "go movetime 8990 wtime 8990 btime 8990 movestogo 1" in record.logs["black"]


@pytest.mark.parametrize(
    ("opening", "played"),
    [("e4 e5 Nf3 Nc6 Bc4 Bc5", ["e1g1"]), ("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O d6 Re1 a6 Kh1 a5", [])],
)
def test_castling_may_be_written_as_in_chess960_but_a_rooks_move_may_not(table, opening, played):
    record = table.play(echo("e1h1"), "random", opening=opening)
    assert [move.move for move in record.moves_by("white")] == played


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("on_go", "ending"),
    [
        ("while True: print('info nodes 1', 'x' * 9999)", "timeout"),
        ("os.close(1); time.sleep(99)", "timeout"),
        ("print('x' * 999_999, end='', flush=True); os.abort()", "crash"),
    ],
)
def test_no_engine_can_stall_a_game(table, on_go, ending):
    engine = echo("")
    source = ECHO.replace("    sys.stdout.flush()", f"        {on_go}\n    sys.stdout.flush()")
    write(engine / "echo.py", "import os, time\n" + source.replace("bestmove", "thinking"))
    seconds = 30 if ending == "crash" else 0.1
    assert table.play(engine, "random", move_time=seconds).ending == ending
