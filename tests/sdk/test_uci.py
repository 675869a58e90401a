import pytest

from tests.support.files import ROOT, write
from tests.support.machine import needs_program

STOCKFISH = ROOT / "tournaments" / "stockfish"
MATE_IN_ONE = "f3 e5 g4"
# It prints what it is told, and has the habits that the standard allows.
ECHO = r"""
import sys
for line in sys.stdin:
    print("heard", line.strip(), file=sys.stderr)
    if line.startswith("uci\n"):
        print("A banner\noption name Own Book type check default false\n uciok\r")
    elif line.startswith("isready"):
        print("readyok")
    elif line.startswith("go"):
        print("info depth 3 seldepth 9 multipv 1 score cp -150 lowerbound nodes 70 pv a2a3")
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


def test_the_conversation_with_an_engine(table):
    record = table.play("random", f"{echo('d8h4')}:own_book=true,nodes=50", opening=MATE_IN_ONE)
    *heard, go = [line[6:] for line in record.logs["black"].splitlines() if line[:5] == "heard"]
    assert heard == [
        *("uci", "setoption name Own Book value true", "ucinewgame", "isready"),
        "position startpos moves f2f3 e7e5 g2g4",
    ]
    assert go.startswith("go nodes 50 movetime ") and 0 < int(go.split()[-1]) < 27_000
    assert record.moves[0].info == {"depth": 3, "nodes": 80, "score": -1.5}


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
