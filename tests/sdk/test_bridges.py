import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from referee.entries.game_files import choose_game
from tests.support.files import ROOT, write
from tests.support.machine import needs_program
from tests.support.table import BLACK_MUST_PASS, ONE_MOVE_TO_WIN, TEN_EMPTIES

RHINO = "/usr/games/gtp-rhino"
HEADERS = [Path("/usr/include/zmq.h"), Path("/usr/include/msgpack.h")]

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
        owes_a_pass = history.moves[-1:] == ["pass"]  # Edax drops one from the end of a game
    elif line.startswith("move PA"):
        owes_a_pass = False
    elif line.strip() == "go" and owes_a_pass:
        print("=== pa")
    elif line.strip() == "go":
        print("status thinking\nnodestats 1234 0.1")
        print(sys.argv[1].format(history.legal[0], history.legal[0].upper()))
    sys.stdout.flush()
"""


def engine(speaks, *command):
    return write("engine/bot.toml", f'command = {list(command)}\nspeaks = "{speaks}"').parent


@pytest.mark.thorough(keep=1)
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


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("answer", "score"),
    [("=== {1}/2.50/0.1", 2.5), ("=== {0} -3.00 0.1", -3), ("=== {1}//1.52", None)],
)
def test_nboard_engines_in_each_dialect(table, answer, score):
    write("engine/engine.py", NBOARD_ENGINE)
    bot = f"{engine('nboard', 'python', 'engine.py', answer)}:depth=5"
    # The stand-in borrows our rules, which a checkout keeps where a sandboxed program cannot look.
    record = table.play(bot, bot, opening=BLACK_MUST_PASS, sandbox="off")
    assert record.ending == "finished", record.detail
    info = next(move.info for move in record.moves if move.color == "black" and move.info)
    assert (info["depth"], info["nodes"], info.get("score")) == (5, 1234, score)
    assert "status depth 5" in record.logs["black"]


@needs_program("sh")
def test_the_line_protocols_examples_play(table):
    document = (ROOT / "protocol.md").read_text(encoding="utf-8")
    any_game, reversi = re.findall(r"```sh\n(.*?)```", document, re.DOTALL)
    bot = engine("lines", "sh", "first.sh")
    write("engine/first.sh", reversi)
    assert table.play(bot).ending == "finished"
    write("engine/first.sh", any_game)
    write("engine/bot.toml", Path("engine/bot.toml").read_text() + '\ngame = "kalah"')
    assert table.play(bot, bot).ending == "finished"


def test_a_line_bot_for_any_game_hears_each_move_once_and_need_not_encode_its_own(table):
    choose_game(ROOT / "tests" / "support" / "games" / "pig.py")
    answers = {"": "", "start": "@ready any-game\n", "turn": "@move Roll, once more depth=2\n"}
    write("engine/engine.py", f"ANSWERS = {answers!r}{HEARER}")
    bot = engine("lines", "python", "engine.py")
    write("engine/bot.toml", Path("engine/bot.toml").read_text() + '\ngame = "pig"')
    record = table.play(bot, bot, opening='"rolls 3"')  # until a 1 makes that move illegal
    assert (record.played[0].move, record.played[0].info) == ("Roll, once more", {"depth": 2})
    heard = " ".join(re.findall(r"heard game 0 0 (.*)", record.logs["red"]))
    assert [*map(unquote, heard.split())] == list(record.all_moves)
    assert "parameters.goal=20 position=4 position[0]=banked" in record.logs["red"]
    assert "position.banked[1]=0 position.seat=0" in record.logs["red"]


@needs_program("cc")
@pytest.mark.skipif(not all(map(Path.exists, HEADERS)), reason="needs libzmq3-dev, libmsgpack-dev")
def test_the_native_c_example_plays(table):
    example = ROOT / "docs" / "examples" / "native-c"
    record = table.play(example, example)
    assert record.ending == "finished", record.detail


HEARER = """
import sys
for line in sys.stdin:
    print("heard", line.strip(), file=sys.stderr)
    print(ANSWERS.get(line.split()[0], ANSWERS[""]), end="", flush=True)
"""


@pytest.mark.parametrize(
    ("speaks", "answers", "heard"),
    [
        (
            "gtp",
            {"": "=\n\n", "genmove": "= c5\n\n"},
            ["time_settings 90 30 1", "time_left b 90 0"],
        ),
        ("nboard", {"": "", "ping": "pong 1\n", "go": "=== c5\n"}, ["TI[1:30]"]),
        ("lines", {"": "@move c5\n", "start": "@ready with-game\n"}, ["game 90000 3462 e6 f4"]),
    ],
)
def test_engines_are_told_the_bank(table, speaks, answers, heard):
    write("engine/engine.py", f"ANSWERS = {answers!r}{HEARER}")
    record = table.play(engine(speaks, "python", "engine.py"), opening=ONE_MOVE_TO_WIN, bank=90)
    assert record.ending == "finished" and all(words in record.logs["black"] for words in heard)


def test_a_line_bot_that_does_not_ask_hears_nothing_of_a_bank(table):
    answers = {"": "@move c5\n", "start": "@ready now\n"}
    write("engine/engine.py", f"ANSWERS = {answers!r}{HEARER}")
    bot = engine("lines", "python", "engine.py")
    logs = [table.play(bot, opening=ONE_MOVE_TO_WIN, bank=bank).logs["black"] for bank in (0, 90)]
    assert logs[0] == logs[1] and "heard turn 30000 1" in logs[0]


def json_bot(old="", new=""):
    document = (ROOT / "protocol.md").read_text(encoding="utf-8").partition("## JSON")[2]
    source = re.search(r"```python\n(.*?)```", document, re.DOTALL)[1]
    assert old in source
    write("engine/plain.py", source.replace(old, new))
    return engine("json", "python", "plain.py")


def test_the_json_example_plays_every_game(table):
    record = table.play(json_bot(), opening=TEN_EMPTIES)
    assert record.ending == "finished", record.detail
    write("engine/bot.toml", Path("engine/bot.toml").read_text() + '\ngame = "chess"')
    assert table.play("engine", "random").ending == "finished"


def test_what_else_a_json_bot_prints_goes_to_its_log(table):
    noise = """print('{"depth": 3}', '{oops', '{"a":' + "[" * 1200, sep="\\n")\n"""
    noise += """print("so: ", end="")\n"""
    record = table.play(json_bot("for line in", noise + "for line in"), opening=TEN_EMPTIES)
    assert record.ending == "finished", record.detail
    assert '{"depth": 3}\n{oops\n' in record.logs["black"] and "so:" in record.logs["black"]


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ('id=message["id"]', 'id="1"', "protocol"),
        ('move=message["legal"][0]', 'move="a1"', "illegal_move"),
        ('move=message["legal"][0]', 'move="c5", provisional=True', "finished"),
        ('send(type="ready")', "sys.exit(4)", "no_start"),
    ],
)
def test_a_json_bot_is_judged_as_any_other(table, old, new, ending):
    record = table.play(json_bot(old, new), opening=ONE_MOVE_TO_WIN, move_time=0.5)
    assert record.ending == ending, record.detail
