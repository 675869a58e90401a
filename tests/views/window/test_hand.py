import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.games import History, find_game
from referee.views.diagram import diagram_of, offers_in
from referee.views.window.process import shapes
from referee.views.window.process.board import Board
from referee.views.window.process.hand import LIFT, Hand
from referee.views.window.process.picking import pieces_hit
from referee.views.window.process.pieces import Pieces
from referee.views.window.process.rig import home_camera
from tests.support.display import pixel

BOARD, SIZE = Board(8, 8), (1280, 720)
PROMOTION = "a4 b5 axb5 a6 bxa6 Bb7 axb7 h6"


class Table:
    def __init__(self, game="chess", moves=""):
        self.game = find_game(game)
        self.history = History(self.game, self.game.split(moves))
        self.pieces = Pieces(BOARD)
        self.hand = Hand(BOARD, self.pieces)
        self.show()
        self.pieces.advance(9)

    def show(self):
        history = self.history
        self.hand.offer(
            offers_in(history, diagram_of(history)), self.game.colors.index(history.color)
        )
        self.pieces.show(diagram_of(history))

    def play(self, text):
        self.history.push(self.game.read_move(self.history.position, text))
        self.show()

    def square(self, name):
        return self.game.ranks.index(name[1]), self.game.files.index(name[0])

    def piece(self, name):
        return self.pieces.on[self.square(name)]

    def ray(self, name, height=0.0):
        camera = home_camera(self.game.look == "discs", 8, 0)
        point = BOARD.centre(self.square(name)) + np.array([0, height, 0])
        return camera.ray(*pixel(camera, point, SIZE), SIZE)

    def drag(self, origin, target):
        self.hand.press(self.ray(origin))
        return self.hand.release(self.ray(target))


def test_the_nearest_piece_is_hit_first_and_an_empty_square_hits_none():
    table = Table()
    standing = {square: piece.shape for square, piece in table.pieces.on.items()}
    assert pieces_hit(table.ray("e2"), BOARD, standing) == [table.square("e1"), table.square("e2")]
    assert pieces_hit(table.ray("e8", 1.5), BOARD, standing) == [table.square("e8")]
    assert pieces_hit(table.ray("e5"), BOARD, standing) == []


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
    assert table.drag(origin, target) == []
    table.pieces.advance(9)
    assert table.piece(origin).pose.place == pytest.approx(BOARD.centre(table.square(origin)))


def test_a_click_on_a_head_is_no_move_to_the_square_behind_it():
    table = Table()
    head = table.ray("a2", 0.75)
    assert BOARD.square_at(head.at_height(0)) == table.square("a3")
    table.hand.press(head)
    assert table.hand.held == table.square("a2") and table.hand.release(head) == []


def test_two_clicks_move_a_piece_and_any_other_second_click_puts_it_down():
    table = Table(moves="e4 d5")

    def click(name, height=0.0):
        ray = table.ray(name, height)
        return [offer.move for offer in (*table.hand.press(ray), *table.hand.release(ray))]

    assert click("g1", 0.5) == [] and click("f3") == ["g1f3"]
    table = Table(moves="e4 d5")
    assert click("e4", 0.3) == [] and click("d5", 0.75) == ["e4d5"], "a capture, by its head"
    for second, height in (("e4", 0.3), ("h5", 0)):
        table = Table(moves="e4 d5")
        assert click("e4", 0.3) == click(second, height) == [] and table.hand.held is None
    assert click("e4", 0.3) == click("g1", 0.5) == [] and table.hand.held == table.square("g1")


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
    assert table.hand.press(table.ray("a1")) == []
    assert [offer.move for offer in table.hand.press(table.ray("d3"))] == ["d3"]
    table.play("d3")
    turns = []
    for _ in range(20):
        turns.append(table.piece("d4").pose.turned)
        table.pieces.advance(0.05)
    assert (turns[0], turns[-1]) == (1, 0) and any(0.2 < turn < 0.8 for turn in turns)


@settings(max_examples=20)
@given(st.sampled_from(["chess", "reversi"]), st.randoms(use_true_random=True))
def test_after_any_jumps_through_a_game_the_pieces_settle_on_the_grid(name, dice):
    table, grids = Table(name), []
    while table.history.legal and len(grids) < 80:
        table.history.push(dice.choice(table.history.legal))
        grids.append((table.game.grid(table.history.position), diagram_of(table.history)))
    jumps = dice.choices(grids, k=6)
    for _, diagram in jumps:
        table.pieces.advance(dice.random() / 4)
        table.pieces.show(diagram)
    table.pieces.advance(9)
    seen = [[None] * 8 for _ in range(8)]
    for piece in table.pieces.visible:
        row, column = BOARD.square_at(piece.pose.place)
        seat = round(piece.pose.turned) if piece.shape == "disc" else piece.seat
        assert seen[row][column] is None
        seen[row][column] = f"{table.game.colors[seat]} {piece.shape}".removesuffix(" disc")
    assert seen == jumps[-1][0]


def test_the_lathe_makes_a_ball_of_the_right_volume_with_normals_that_face_out():
    ball = shapes.ball(2, 64)
    first, second, third = ball.points[ball.triangles.T]
    assert np.sum(first * np.cross(second, third)) / 6 == pytest.approx(32 / 3 * np.pi, rel=0.01)
    assert np.sum(ball.normals() * ball.points, axis=1).min() > 1.9
