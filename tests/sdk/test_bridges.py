import re
from pathlib import Path

import pytest

from tests.support.files import ROOT, write
from tests.support.machine import needs_program

RHINO = "/usr/games/gtp-rhino"
HEADERS = [Path("/usr/include/zmq.h"), Path("/usr/include/msgpack.h")]
BLACK_MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"

# Stand-ins, with the habits of the real engines, which no package provides.
NBOARD_ENGINE = r"""
import re, sys
from referee.games import History, find_game

print("Engine 4.6 -- a banner", flush=True)
for line in sys.stdin:
    if line.startswith("ping"):
        print(line.replace("ping", "pong"), end="")
    elif line.startswith("set depth"):
        print("status depth", line.split()[2])
    elif line.startswith("set game"):
        plies = re.findall(r"(?<=\])([BW])\[(\w+)", line)
        assert "".join(color for color, _ in plies) == ("BW" * 60)[: len(plies)]
        game = find_game("reversi")
        history = History(game, game.split(" ".join(move for _, move in plies)))
    elif line.strip() == "go":
        print("status thinking\nnodestats 1234 0.1")
        print(sys.argv[1].format(history.legal[0], history.legal[0].upper()))
    sys.stdout.flush()
"""


def engine(speaks, *command):
    return write("engine/bot.toml", f'command = {list(command)}\nspeaks = "{speaks}"').parent


@needs_program(RHINO)
@pytest.mark.parametrize("opening", ["", BLACK_MUST_PASS])
@pytest.mark.parametrize("order", [1, -1])
def test_grhino_plays_either_colour_through_passes(table, opening, order):
    rhino = engine("gtp", RHINO, "-b", "0", "-l", "1")
    record = table.play(*[rhino, "random"][::order], opening=opening)
    assert record.ending == "finished", record.detail


def test_an_engines_refusal_is_quoted(table):
    refuser = engine("gtp", "python", "-uc", "while input(): print('? unacceptable size'); print()")
    assert "answered `boardsize 8` with `? unacceptable size`" in table.play(refuser).detail


@pytest.mark.parametrize(
    ("answer", "score"),
    [("=== {1}/2.50/0.1", 2.5), ("=== {0} -3.00 0.1", -3), ("=== {1}//1.52", None)],
)
def test_nboard_engines_in_each_dialect(table, answer, score):
    write("engine/engine.py", NBOARD_ENGINE)
    bot = f"{engine('nboard', 'python', 'engine.py', answer)}:depth=5"
    # The stand-in borrows our rules, which a checkout keeps where a sandboxed program cannot look.
    record = table.play(bot, opening=BLACK_MUST_PASS, sandbox="off")
    assert record.ending == "finished", record.detail
    info = next(move.info for move in record.moves if move.color == "black" and move.info)
    assert (info["depth"], info["nodes"], info.get("score")) == (5, 1234, score)
    assert "status depth 5" in record.logs["black"]


@needs_program("sh")
def test_the_line_protocols_example_plays(table):
    document = (ROOT / "protocol.md").read_text(encoding="utf-8")
    write("engine/first.sh", re.search(r"```sh\n(.*?)```", document, re.DOTALL)[1])
    assert table.play(engine("lines", "sh", "first.sh")).ending == "finished"


@needs_program("cc")
@pytest.mark.skipif(not all(map(Path.exists, HEADERS)), reason="needs libzmq3-dev, libmsgpack-dev")
def test_the_native_c_example_plays(table):
    example = ROOT / "docs" / "examples" / "native-c"
    record = table.play(example, example)
    assert record.ending == "finished", record.detail
