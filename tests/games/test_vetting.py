"""Each usual slip in a game is named, with its line."""

import pytest

from referee.entries.game_files import choose_game
from referee.errors import InputError
from referee.games import History
from referee.games.samples import random_openings
from tests.support.commands import referee, referee_json
from tests.support.files import GAMES, write

NIM = (GAMES / "nim.py").read_text()
PLAY = "return position[0] - int(move), self.other(position[1])"
INITIAL = 'return self.stones, "first"'
LEGAL = "return [str(n) for n in (1, 2, 3) if n <= position[0]]"
IMPORTS = "import random, time\nfrom referee.games import *\n"


def adding(method):
    return {"    def initial": f"    {method}  # here\n\n    def initial"}


def scene(parts):
    return adding(f"def scene(self, position, viewer): return Scene({parts})")


SLIPS = {
    "random start": ({INITIAL: 'return random.randint(9, 15), "first"  # here'}, "draws on chance"),
    "dice in play": (
        {PLAY: f"move = min(position[0], random.randint(1, 3))  # here\n        {PLAY}"},
        "give CHANCE there",
    ),
    "own generator": (
        {INITIAL: 'return 9 + random.Random().getrandbits(3), "first"  # here'},
        "on chance",
    ),
    "the time": ({INITIAL: 'return 9 + time.time_ns() // 1000 % 7, "first"  # here'}, "on chance"),
    "changed in place": (
        {
            INITIAL: 'return [[self.stones], "first"]',
            LEGAL: LEGAL.replace("position[0]", "position[0][0]"),
            PLAY: "after = list(position)\n        after[0][0] -= int(move)  # here\n"
            "        after[1] = self.other(after[1])\n        return after",
        },
        "`play` changed the position",
    ),
    "no end": (
        {
            PLAY: PLAY.replace(" - int(move)", ""),
            "legal(self, position):": "legal(self, position):  # here",
        },
        "had not ended after 20,000 moves",
    ),
    "no return": (
        {PLAY: "pass", "position, move):": "position, move):  # here"},
        "must return the next",
    ),
    "numbers as moves": (
        {"[str(n) for": "[n for", "legal(self, position):": "legal(self, position):  # here"},
        "gave the move 1, which must be text",
    ),
    "a pass": (
        {
            "[str(n) for": "[[0, '1', '2', 'pass'][n] for",
            "legal(self, position):": "legal(self, position):  # here",
        },
        "set `forced_passes = False`",
    ),
    "an error": ({PLAY: "return position[2]  # here"}, "IndexError: tuple index out of range"),
    "an exit": ({PLAY: "raise SystemExit('bad move')  # here"}, "SystemExit: bad move"),
    "syntax": ({"initial(self):": "initial(self)  # here"}, "SyntaxError"),
    "three colours": (
        {'"second")': '"second", "third")', "(Game):": "(Game):  # here"},
        "names 3 players, and the referee runs games for two",
    ),
    "a key of a record": ({'"second")': '"winner")', "(Game):": "(Game):  # here"}, "'winner'"),
    "no dice": ({INITIAL: "return 9, CHANCE", "(Game):": "(Game):  # here"}, "needs `chances`"),
    "own dice": (
        {INITIAL: "return 9, CHANCE"}
        | adding("def roll(self, position, _): return str(random.random())"),
        "only from the `random` that it is given",
    ),
    "off the board": (scene("[Cell(1, (0, 0))], [Piece(2)]"), "a piece's cell is 2"),
    "overlap": (scene("[Cell(1, (0, 0)), Cell(2, (0, 0.5))]"), "1 and 2 overlap"),
    "a third": (scene("[Cell(1, (0, 0.3))]"), "in half steps"),
    "a shape": (scene("[Cell(1, (0, 0), 'hex')]"), "'hexagon'"),
    "ragged": (adding("def grid(self, position): return [[None] * position[0]]"), "1 rows of 15"),
    "touches": (
        adding("def touches(self, position, move): return ['a9']"),
        "'a9', which is no cell",
    ),
    "no copy": (
        {
            INITIAL: INITIAL + ", (n for n in ())",
            "position, move):": "position, move):  # here",
        },
        "copy.deepcopy fails",
    ),
    "no viewer": (adding("def scene(self, position): pass"), "`def scene(self, position, viewer)`"),
    "wire": (adding("def to_wire(self, position): return {'legal': 1}"), "a turn has already"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_named_with_its_line(slip):
    (changes, cause), source = SLIPS[slip], IMPORTS + NIM
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    line = source[: source.index("# here")].count("\n") + 1
    with pytest.raises(InputError) as refusal:
        choose_game(write("nim.py", source))
    assert f"at nim.py:{line}: " in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.only_on("linux", "darwin")
def test_an_endless_loop_is_named_with_its_line(monkeypatch):
    monkeypatch.setattr("referee.games.vetting.playing.PATIENCE", 1)
    with pytest.raises(InputError, match=r"at nim.py:21: TimeoutError: it was still running"):
        choose_game(write("nim.py", NIM.replace(PLAY, "while move: move = move[:]")))


def test_what_a_game_prints_shows_only_where_it_is_vetted():
    write("nim.py", "print('loading')\n" + NIM.replace(PLAY, f"print('took', move); {PLAY}"))
    (game,) = referee_json(
        "play", "random", "random", "--game", "nim.py", "--move-time", 30, "--json"
    )
    assert game["ending"] == "finished"
    assert referee("games", "nim.py", "--games", 9).stderr.count("took") == 20


def test_moves_in_any_order_are_no_slip():
    shuffled = NIM.replace("(1, 2, 3)", "random.sample([1, 2, 3], 3)")
    assert choose_game(write("nim.py", IMPORTS + shuffled)).name == "nim"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("nim.py:stone=3", "no parameter 'stone'. Did you mean stones?"),
        ("nim.py:stones=many", "`stones` must be a whole number"),
        ("nim.py:stones=2.5", "`stones` must be a whole number"),
        ("nim.py:stones=3,stones=4", "given twice"),
        ("nim.py:21", "written like"),
        ("kalah:swap=yes", "true or false"),
        ("kalah:pits=0", "kalah:pits=0: `pits` must be from 1"),
        ("hex:cls=1", "no parameter 'cls'"),
        ("chess:size=6", "It has none"),
        ("nimm.py", "no game at nimm.py. Did you mean nim.py?"),
        ("nim", "For the file, write nim.py"),
        ("kala", "Did you mean kalah?"),
    ],
)
def test_a_mistyped_game_is_refused(typed, cause):
    write("nim.py", NIM)
    with pytest.raises(InputError) as refusal:
        choose_game(typed)
    assert cause in str(refusal.value)


def test_one_game_has_one_id_however_it_is_typed():
    ways = (
        "kalah:seeds=3,pits=5",
        "kalah: pits = 5, seeds=3, swap=False",
        'kalah:{"pits":5,"seeds":3}',
    )
    assert {str(choose_game(way).game_id) for way in ways} == {"kalah:pits=5,seeds=3"}


def test_a_slow_engine_is_asked_once_for_each_position():
    game = choose_game(
        write(
            "nim.py",
            NIM.replace(LEGAL, f"self.calls.append(position); {LEGAL}") + "    calls = []\n",
        )
    )
    game.calls.clear()
    history = History(game, ["1", "2", "3"])
    assert history.legal and len(game.calls) == 4
    openings = random_openings(game)
    game.calls.clear()
    assert random_openings(game) == openings and len(openings) > 20 and not game.calls


def test_games_lists_and_advises():
    vetted = referee("games", GAMES / "nim.py:stones=9", "--games", 30).stdout
    assert "No fault was found in 30 random games" in vetted and "write `grid` or `scene`" in vetted
    listed = referee("games").stdout
    assert "pits=6" in listed and "stones=15" in listed
