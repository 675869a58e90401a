"""What the window makes of a scene, and what it says, short of drawing them."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from referee.arena import MoveRecord
from referee.entries.game_files import choose_game
from referee.games import Cell, History, Link, Piece, Scene
from referee.tournament import open_contest
from referee.views.diagram import Offer, diagram, first_diagram
from referee.views.window.link import WindowClosed
from referee.views.window.pictures import picture_of
from referee.views.window.playing import WindowSeat
from referee.views.window.process.board import Board
from referee.views.window.process.inscriptions import on_board
from referee.views.window.process.layout import layout_of
from referee.views.window.process.menu import Menu
from referee.views.window.process.surface import Marks, Surface
from referee.views.window.replaying import replay_in
from tests.support.commands import referee
from tests.support.files import write

GAMES = Path(__file__).parents[2] / "support" / "games"


def shown(scene):
    """With the colours red and blue."""
    return diagram(choose_game("hex"), scene)


def written(diagram):
    board = Board(diagram.scene)
    surface = Surface(board, diagram.ground)
    surface.show(diagram, board)
    return on_board(diagram, board, surface)


def test_tints_lines_and_rims_are_painted_anew_as_they_change():
    cells = [Cell("a", (0, 0)), Cell("b", (0, 1))]
    plain = Scene(cells, rims={"top": "red"})
    board = Board(plain)
    surface = Surface(board, "slate")

    def redness(scene, x, z):
        surface.show(shown(scene), board)
        pixels = surface.marked(Marks()).astype(int)
        column, row = (np.divide((x, z), board.half_size) + 1) / 2 * pixels.shape[1::-1]
        red, _, blue, _ = pixels[int(row), int(column)]
        return red - blue

    tinted = plain._replace(cells=[cells[0]._replace(tint="red"), cells[1]])
    assert redness(plain, -0.5, 0) < 0 < redness(tinted, -0.5, 0)
    assert (
        redness(plain, 0.2, 0)
        < 0
        < redness(plain._replace(links=[Link("a", "b", owner="red")]), 0.2, 0)
    )
    assert redness(plain._replace(rims={"top": "blue"}), 0.5, -0.6) < 0 < redness(plain, 0.5, -0.6)


def test_a_piece_that_is_face_down_shows_neither_its_kind_nor_its_text():
    def drawn(kind, text):
        one = shown(Scene([Cell(0, (0, 0))], [Piece(0, "red", kind, text=text, face_down=True)]))
        return [look for look, _ in layout_of(one, Board(one.scene)).values()], written(one)

    assert drawn("king", "spy") == drawn("disc", "flag")


def test_a_huge_heap_stays_in_its_pit_and_says_its_count():
    heap = shown(Scene([Cell(0, (0, 0), "pit", height=2)], [Piece(0, kind="seed", count=10**6)]))
    board = Board(heap.scene)
    seeds = [board.cell_at(pose.place) for _, pose in layout_of(heap, board).values()]
    assert 20 < len(seeds) < 100 and set(seeds) == {(0, 0)}
    assert [each.text for each in written(heap)] == ["1000000"]


def test_a_wall_stands_across_the_way_between_its_cells():
    cells = [Cell("a", (0, 0)), Cell("b", (1, 0))]
    walled = shown(Scene(cells, links=[Link("a", "b", "wall")]))
    ((look, pose),) = layout_of(walled, Board(walled.scene)).values()
    assert (*pose.place, abs(look.yaw)) == pytest.approx((0, 0, 0, np.pi / 2))


def test_the_names_of_a_rhombus_lie_beside_their_rows_and_columns():
    rhombus = first_diagram(choose_game("hex:size=3"))
    board, names = Board(rhombus.scene), written(rhombus)
    x, _, z = zip(*(board.centre(rhombus.places[name]) for name in ("b1", "b3")), strict=True)
    assert [each.spot[0] for each in names if each.text == "b"] == pytest.approx(x)
    assert [each.spot[2] for each in names if each.text == "3"] == pytest.approx([z[1]] * 2)


@pytest.mark.parametrize(
    ("text", "lines"), [("", 0), ("a\n\x1bb", 2), ("x" * 10**6, 31)], ids=["none", "two", "huge"]
)
def test_with_no_cells_the_text_is_written_as_far_as_it_fits(text, lines):
    texts = [each.text for each in written(shown(Scene(text=text)))]
    assert len(texts) == lines and "\x1b" not in "".join(texts)


def test_a_menu_reaches_every_move_and_enter_takes_only_one_that_is_meant():
    menu = Menu(tuple(Offer(f"Bid {n}", (), f"Bid {n}") for n in range(45)))
    labels = [button.label for page in range(menu.pages) for button in menu.turned(page).buttons]
    assert labels == [offer.label for offer in menu.offers]
    for typed, meant in [("", []), ("4", []), ("bid 4", ["Bid 4"]), ("44", ["Bid 44"]), ("x", [])]:
        assert [button.label for button in menu.with_typed(typed).buttons if button.keys] == meant


def test_a_player_has_a_tally_and_a_note_only_where_the_game_does():
    def first_player(name):
        return picture_of("", History(choose_game(GAMES / name)), "ab", "").players[0][1:]

    assert first_player("nim.py") == ("First", "")
    assert first_player("pig.py") == ("Red · 0 points", "20 to go")


class Script:
    """In place of the window: it keeps what it is shown, and does as it was told."""

    def __init__(self, *actions):
        self.actions, self.pictures = list(actions), []
        self.show = self.pictures.append

    def idle(self, seconds=0):
        pass

    def action(self, timeout=None):
        if not self.actions:
            raise WindowClosed
        return self.actions.pop(0)


@pytest.mark.parametrize(
    ("name", "moves", "news"),
    [
        ("kalah", ["3"], "You played 3. Your move again."),
        (GAMES / "pig.py", ["rolls 4"], "Chance: rolls 4. Your move."),
        (
            GAMES / "pig.py",
            ["rolls 4", "pass", "rolls 2", "pass", "rolls 6"],
            "Chance: rolls 2. ada played pass. Chance: rolls 6. Your move.",
        ),
    ],
    ids=["extra turn", "chance first", "a real pass"],
)
def test_a_person_is_told_of_chance_and_of_extra_turns(name, moves, news):
    game = choose_game(name)
    history = History(game, moves)
    window = Script(f"move {history.legal[0]}")
    seat = WindowSeat(window, SimpleNamespace(announce=print), 1, 0)
    bots = [SimpleNamespace(name="ada", program=SimpleNamespace(guest=g)) for g in ("human", "")]
    seat.begin(SimpleNamespace(game=str(game.game_id), bots=bots, history=lambda: History(game)))
    records = [MoveRecord(move, color, 0, 0, {}) for color, move, _ in history.log]
    assert seat.choose(history, records, {}) == history.legal[0]
    assert window.pictures[-1].status == news


@pytest.mark.thorough
def test_a_replay_steps_through_events_in_both_directions():
    bot = write("ada.py", "def find_best_move(turn):\n    return 'pass'\n")
    referee("play", bot, bot, "--game", GAMES / "pig.py", "--move-time", 30, "--out", "g")
    with open_contest(Path("g")) as contest:
        game = contest.store.game(1)
        steps = game.record.steps
        window = Script(*["forward"] * len(steps), *["back"] * len(steps))
        replay_in(window, contest, game)
    assert window.pictures == window.pictures[::-1]
    for step, picture in zip(steps[:-1], window.pictures[1:], strict=False):
        assert picture.status.startswith("Move" if step.is_chosen else "Chance")
        assert picture.status.endswith(step.move)
    assert " won " in window.pictures[len(steps)].status
