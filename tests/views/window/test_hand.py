from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.entries.game_files import choose_game
from referee.games import History
from referee.views.diagram import Offer, diagram_of, offers_in
from referee.views.window.process import shapes
from referee.views.window.process.hand import LIFT, Hand
from referee.views.window.process.layout import layout_of
from referee.views.window.process.picking import pieces_hit
from referee.views.window.process.pieces import Pieces
from tests.support.display import board_of, home_of, pixel, place_of

GAMES = Path(__file__).parents[2] / "support" / "games"
BOARD, SIZE = board_of(choose_game("chess")), (1280, 720)
PROMOTION = "a4 b5 axb5 a6 bxa6 Bb7 axb7 h6"
EVERY_GAME = [
    *("chess", "reversi", "kalah", "hex:size=5", "connect-four", "checkers", "isolation"),
    *(GAMES / name for name in ("morris.py", "walls.py", "pig.py")),
]


class Table:
    def __init__(self, game="chess", moves=""):
        self.game = choose_game(game)
        self.history = History(self.game, self.game.split(moves))
        self.board, self.camera = board_of(self.game), home_of(self.game, SIZE)
        self.pieces = Pieces()
        self.show()
        self.pieces.advance(9)

    def show(self):
        shown = diagram_of(self.history)
        self.pieces.show(shown, self.board)
        self.offer(offers_in(self.history, shown))

    def offer(self, offers):
        self.offers = offers
        self.hand = Hand(self.board, self.pieces, offers, self.history.color)

    def play(self, text):
        self.history.push(self.game.read_move(self.history.position, text))
        self.show()

    def square(self, name):
        return place_of(self.game, name) if isinstance(name, str) else name

    def piece(self, name):
        return self.pieces.tops[self.square(name)]

    def ray(self, name, height=0.0):
        point = self.board.centre(self.square(name)) + np.array([0, height, 0])
        return self.camera.ray(*pixel(self.camera, point, SIZE), SIZE)

    def click(self, name, height=0.0):
        ray = self.ray(name, height)
        return [offer.move for offer in (*self.hand.press(ray), *self.hand.release(ray))]

    def drag(self, origin, target):
        self.hand.press(self.ray(origin))
        return self.hand.release(self.ray(target))


def test_the_nearest_piece_is_hit_first_and_an_empty_square_hits_none():
    table = Table()
    standing = table.pieces.tops
    assert pieces_hit(table.ray("e2"), standing) == [table.square("e1"), table.square("e2")]
    assert pieces_hit(table.ray("e8", 1.5), standing) == [table.square("e8")]
    assert pieces_hit(table.ray("e5"), standing) == []


def test_a_held_piece_lifts_and_its_legal_squares_are_known():
    table = Table()
    table.hand.press(table.ray("g1", 0.5))
    assert table.piece("g1").pose.place[1] == LIFT
    assert table.hand.targets == {table.square("f3"), table.square("h3")}


def test_a_king_that_cannot_move_does_not_shield_its_pawn():
    assert [offer.move for offer in Table().drag("e2", "e4")] == ["e2e4"]


@pytest.mark.parametrize(("origin", "target"), [("a2", "a5"), ("a7", "a5")])
def test_an_illegal_drop_returns_the_piece(origin, target):
    table = Table()
    assert table.drag(origin, target) == ()
    table.pieces.advance(9)
    assert table.piece(origin).pose.place == pytest.approx(BOARD.centre(table.square(origin)))


def test_a_click_on_a_head_is_no_move_to_the_square_behind_it():
    table = Table()
    head = table.ray("a2", 0.75)
    assert BOARD.cell_at(head.at_height(0)) == table.square("a3")
    table.hand.press(head)
    assert table.hand.path == (table.square("a2"),) and table.hand.release(head) == ()


def test_two_clicks_move_a_piece_and_any_other_second_click_puts_it_down():
    table = Table(moves="e4 d5")
    assert table.click("g1", 0.5) == [] and table.click("f3") == ["g1f3"]
    table = Table(moves="e4 d5")
    assert table.click("e4", 0.3) == [] and table.click("d5", 0.75) == ["e4d5"], (
        "a capture, by its head"
    )
    for second, height in (("e4", 0.3), ("h5", 0)):
        table = Table(moves="e4 d5")
        assert table.click("e4", 0.3) == table.click(second, height) == [] and not table.hand.path
    assert table.click("e4", 0.3) == table.click("g1", 0.5) == [] and table.hand.path == (
        table.square("g1"),
    )


def test_a_promotion_offers_four_pieces_with_the_queen_first():
    offers = Table(moves=PROMOTION).drag("b7", "a8")
    assert [offer.label for offer in offers] == ["Queen", "Rook", "Bishop", "Knight"]
    assert [offer.move[-1] for offer in offers] == list("qrbn")


@pytest.mark.parametrize(
    ("before", "move", "journeys"),
    [
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "O-O", {"e1": "g1", "h1": "f1"}),
        ("e4 a6 e5 d5", "exd6", {"e5": "d6"}),
        (PROMOTION, "bxa8=N", {"b7": "a8"}),
    ],
)
def test_the_pieces_that_move_are_the_ones_that_slide(before, move, journeys):
    table = Table(moves=before)
    movers = {target: table.piece(origin) for origin, target in journeys.items()}
    table.play(move)
    assert all(table.piece(target) is piece for target, piece in movers.items())


def test_a_click_places_a_disc_and_another_turns_over():
    table = Table("reversi")
    assert table.hand.press(table.ray("a1")) == ()
    assert [offer.move for offer in table.hand.press(table.ray("d3"))] == ["d3"]
    table.play("d3")
    turns = []
    for _ in range(20):
        turns.append(table.piece("d4").pose.turned)
        table.pieces.advance(0.05)
    assert (turns[0], turns[-1]) == (1, 0) and any(0.2 < turn < 0.8 for turn in turns)


@pytest.mark.parametrize("name", EVERY_GAME[1:-1], ids=lambda name: Path(name).stem)
def test_a_game_is_played_by_clicking_the_cells_of_each_move(name):
    table, dice = Table(name), Random(1)
    while table.history.legal and table.history.plies < 30:
        wanted = dice.choice([offer for offer in table.offers if offer.path] or table.offers)
        heard = [table.click(place, 0.1) for place in wanted.path]
        assert not any(heard[:-1]) and wanted.move in (heard[-1] if heard else table.history.legal)
        table.play(wanted.move)
        table.pieces.advance(9)


@pytest.mark.parametrize(
    ("clicks", "move"),
    [("a3 b4 c5 d6", "long"), ("a3 b4 b4", "short"), ("a3 a3", "stay"), ("a3 b4 h4 a3 a3", "stay")],
)
def test_where_one_path_begins_another_a_second_click_ends_the_move(clicks, move):
    table = Table("checkers")
    path = tuple(map(table.square, ("a3", "b4", "c5", "d6")))
    lengths = {"stay": 1, "short": 2, "long": 4}
    table.offer(tuple(Offer(name, path[:length], name) for name, length in lengths.items()))
    *earlier, last = map(table.click, clicks.split())
    assert not any(earlier) and last == [move]


def test_a_drag_may_be_one_step_of_a_longer_move_and_what_ends_there_is_on_offer():
    table = Table("checkers")
    path = tuple(map(table.square, ("a3", "b4", "c5")))
    short, long, button = Offer("s", path[:2], ""), Offer("l", path, ""), Offer("b", (), "")
    table.offer((short, long, button))
    assert table.hand.complete == (button,)
    assert table.drag("a3", "b4") == () and table.hand.complete == (short,)
    assert table.drag("b4", "c5") == (long,)


def test_the_seeds_that_are_sown_are_those_of_the_pit():
    table = Table("kalah")
    pit = table.square("south 3")
    seeds = {figure for (place, _), figure in table.pieces.on.items() if place == pit}
    table.play("3")
    assert seeds == {table.piece(f"south {name}") for name in (4, 5, 6, "store")}


@settings(max_examples=20)
@given(st.sampled_from(EVERY_GAME), st.randoms(use_true_random=True))
def test_after_any_jumps_through_a_game_the_pieces_settle_where_they_belong(name, dice):
    table, diagrams = Table(name), []
    while table.history.legal and len(diagrams) < 80:
        table.history.push(dice.choice(table.history.legal))
        diagrams.append(diagram_of(table.history))
    for diagram in dice.choices(diagrams, k=6):
        table.pieces.advance(dice.random() / 4)
        table.pieces.show(diagram, table.board)
    table.pieces.advance(9)
    seen = [(piece.look, *piece.pose.place, *piece.pose[1:]) for piece in table.pieces.visible]
    wanted = layout_of(diagram, table.board).values()
    assert Counter(seen) == Counter((look, *pose.place, *pose[1:]) for look, pose in wanted)
    assert set(table.pieces.tops) == {at for at, p in diagram.pieces.items() if p.count != 0}


def test_the_lathe_makes_a_ball_of_the_right_volume_with_normals_that_face_out():
    ball = shapes.ball(2, 64)
    first, second, third = ball.points[ball.triangles.T]
    assert np.sum(first * np.cross(second, third)) / 6 == pytest.approx(32 / 3 * np.pi, rel=0.01)
    assert np.sum(ball.normals() * ball.points, axis=1).min() > 1.9
