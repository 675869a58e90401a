"""A game's rules, its drawing and its course material stay apart."""

import re
from pathlib import Path

from referee.arena.game import Arena
from referee.arena.spec import BotSpec, GameSpec, Program
from referee.games import Outcome, catalogue
from referee.games.rules import Rules
from tests.support.files import ROOT

VIEWS = ROOT / "referee" / "views"
PIECE_DRAWING = (
    *("terminal/pieces/", "terminal/board/painter.py", "terminal/board/lettering.py"),
    "html/templates/board/pieces/",
    *("window/process/shapes.py", "window/process/layout.py", "window/process/pieces.py"),
)


class Countdown(Rules):
    name = title = "countdown"
    colors = ("odd", "even")
    typical_plies = 5

    def initial(self):
        return 5

    def color_to_move(self, position):
        return "odd" if position % 2 else "even"

    def legal(self, position):
        return ["1", "2"][:position]

    def play(self, position, move):
        return position - int(move)

    def outcome(self, position):
        return Outcome("odd", None)

    tally = to_wire = from_wire = None


class Greedy:
    def choose(self, history, moves, names):
        return history.legal[-1]


def test_the_arena_needs_only_the_rules(monkeypatch):
    monkeypatch.setattr(catalogue, "game_class", lambda name, digest: Countdown)
    person = BotSpec("ada", "Ada", Path(), Program(guest="human"))
    with Arena() as arena:
        record = arena.play_game(GameSpec("countdown", (person, person), Path()), None, Greedy())
    assert record.all_moves == ["2", "pass", "2", "pass", "1"] and record.detail == "Ada won."


def test_only_the_code_that_draws_a_piece_names_it():
    named = re.compile(
        r"(?i)\b(reversi|othello|chess\w*|discs?|kings?|knights?|pawns?)\b|(game|rules)\.look\b"
    )
    files = [path for path in VIEWS.rglob("*.*") if path.suffix != ".pyc"]
    found = {
        path.relative_to(VIEWS).as_posix()
        for path in files
        if named.search(path.read_text("utf-8"))
    }
    assert found and not [name for name in found if not name.startswith(PIECE_DRAWING)]
