"""A game that the views have never heard of: other colours, and a board that is not square."""

import json
import re
from pathlib import Path

import pytest
from rich.console import Console
from rich.segment import Segment

from referee.execution.progress import GameProgress, RunProgress, SideProgress
from referee.games import Game, History, Outcome, catalogue
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store
from referee.views.diagram import diagram_of, offers_in
from referee.views.html.site import write_site
from referee.views.terminal.console import Colors
from referee.views.terminal.explain import print_game
from referee.views.terminal.live.frame import Composer
from referee.views.terminal.position import position_lines
from tests.support.results import entry, new_results


class Stacks(Game):
    """Discs fall down a column. Whoever has more in the bottom row after twelve moves wins."""

    name = title = "stacks"
    colors = ("red", "pale yellow")
    score_unit = "discs"
    typical_plies = 12
    look = "discs"
    files = "1234567"
    ranks = "fedcba"

    def initial(self):
        return ()

    def color_to_move(self, position):
        return self.colors[len(position) % 2]

    def legal(self, position):
        heights = {file: sum(move[0] == file for move in position) for file in self.files}
        moves = [file + self.ranks[-1 - n] for file, n in heights.items() if n < 6]
        return moves if len(position) < 12 else []

    def play(self, position, move):
        return (*position, move)

    def outcome(self, position):
        return Outcome(max(self.colors, key=self.grid(position)[-1].count), None, "on the ground")

    def tally(self, position):
        return {color: len(position[seat::2]) for seat, color in enumerate(self.colors)}

    def grid(self, position):
        owners = {move: self.colors[n % 2] for n, move in enumerate(position)}
        return [[owners.get(file + rank) for file in self.files] for rank in self.ranks]

    def square(self, move):
        return self.ranks.index(move[1]), self.files.index(move[0])

    to_wire = from_wire = None


@pytest.fixture
def contest(monkeypatch):
    monkeypatch.setattr(catalogue, "game_class", lambda name, digest: Stacks)
    field = [entry(f"e{n}", f"Bot {n}") for n in range(3)]
    with Store(new_results("r", field, 3, game="stacks", book=(("4a",),))) as store:
        yield Contest(store)


def test_its_board_has_its_own_coordinates_and_a_disc_for_each_seat(contest, capsys):
    print_game(contest, contest.store.game(1), Console(color_system=None))
    files, *rows = capsys.readouterr().out.splitlines()[1:8]
    assert files.split() == list("1234567") and [row[0] for row in rows] == list("fedcba")
    squares = "".join(row[2:16] for row in rows)
    assert (squares.count("X"), squares.count("O"), squares.count(".")) == (6, 6, 30)
    assert re.search(r"X  Bot \d *\n.* red, 6 discs", "\n".join(rows))


@pytest.mark.parametrize("size", [(80, 24), (120, 35), (200, 60)])
def test_its_cards_fill_the_live_screen(contest, size):
    game, sides = contest.store.game(1), (SideProgress(1, 5.0), SideProgress(0))
    scene = contest.game.scene(History(contest.game, ["4a"]).position, None)
    live = RunProgress([GameProgress(game.fixture, scene, sides, 1, 1, None, "4a")] * 2)
    frame = Composer(contest, Colors.ALL).frame(live, *size)
    assert [Segment.get_line_length(line) for line in frame] == [size[0]] * size[1]
    text = "".join(segment.text for line in frame for segment in line)
    assert text.count("0  discs") == text.count("0.01 s") == 2


def test_its_site_has_the_board_of_discs(contest):
    write_site(contest, Path("site"))
    replay, games = (
        Path("site", name).read_text("utf-8") for name in ("replay.html", "games/0.js")
    )
    frame = json.loads(re.search('id="shared".*?>(.*)</script>', replay)[1])["frame"]
    assert re.findall('data-side="top".*?>(.)', frame) == list("1234567")
    assert re.findall('data-side="left".*?>(.)', frame) == list("fedcba")
    assert re.findall('data-piece="(.*?)"', replay) == ["black disc", "white disc"]
    assert "black disc" in games and "white disc" in games and "on the ground." in games


class Skipping(Stacks):
    """Its moves lift a piece, and one of them is off the board."""

    def legal(self, position):
        return ["skip", "1a"]

    def square(self, move):
        return (-1, -1) if move == "skip" else super().square(move)

    def origin(self, move):
        return (0, int(move[0])) if move[0].isdigit() else None


def test_a_move_off_the_board_is_not_marked_and_a_mark_hides_no_piece():
    def board(*moves):
        history, names = History(Skipping(), moves), dict.fromkeys(Stacks.colors, "Ada")
        lines = position_lines(history, names, Console(color_system=None), mark_legal=True)
        assert {o.move for o in offers_in(history, diagram_of(history)) if o.path} == {"1a"}
        return "".join(segment.text for segment in lines[6])[:3]

    assert (board("skip"), board("1a", "skip")) == ("a *", "a X")
