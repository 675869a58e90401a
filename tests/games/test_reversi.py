import copy
import pickle
from itertools import product
from random import Random

import pytest
from hypothesis import given

from referee.entries.locate import built_ins
from referee.errors import InputError
from referee.games import PASS, History, IllegalMoveError, Outcome, find_game
from referee.games.reversi.position import BLACK, WHITE, Position
from tests.support.files import outside_data
from tests.support.strategies import REVERSI, histories, positions

BLACK_MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


def replay(text):
    return History(REVERSI, REVERSI.split(text))


def perft(position, depth):
    if depth == 0 or position.is_over:
        return 1
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves)


def flips_by_walking(board, player, row, col):
    """The rules again, as slowly and plainly as possible."""
    flips = []
    for down, right in [(d, r) for d in (-1, 0, 1) for r in (-1, 0, 1) if d or r]:
        run, r, c = [], row + down, col + right
        while 0 <= r < len(board) and 0 <= c < len(board) and board[r][c] == 3 - player:
            run.append((r, c))
            r, c = r + down, c + right
        if 0 <= r < len(board) and 0 <= c < len(board) and board[r][c] == player:
            flips += run
    return flips if board[row][col] == 0 else []


def test_the_initial_position():
    position = Position.initial()
    assert position.board[3][3:5] == [WHITE, BLACK]
    assert position.board[4][3:5] == [BLACK, WHITE]
    assert position.to_move == BLACK
    assert REVERSI.legal(position) == ["d3", "c4", "f5", "e6"]


@pytest.mark.thorough
def test_perft_to_depth_8():
    counts = [perft(Position.initial(), depth) for depth in range(1, 9)]
    assert counts == [4, 12, 56, 244, 1396, 8200, 55092, 390216]


@pytest.mark.thorough
@pytest.mark.outside_data
def test_tournament_games_replay_to_their_recorded_scores():
    games = outside_data("wthor.tsv")
    assert len(games) == 10_000
    for moves, black_score, passes in games:
        history = replay(moves)
        assert history.is_over
        assert REVERSI.outcome(history.position).score["black"] == int(black_score)
        assert history.moves.count(PASS) == int(passes)


@given(positions())
def test_moves_and_flips_agree_with_a_plain_walk(position):
    board, player = position.board, position.to_move
    flips = {(r, c): flips_by_walking(board, player, r, c) for r in range(8) for c in range(8)}
    assert position.legal_moves == [move for move in flips if flips[move]]
    for move in position.legal_moves:
        expected = copy.deepcopy(board)
        for row, col in [move, *flips[move]]:
            expected[row][col] = player
        assert position.play(move).board == expected


@given(positions())
def test_a_position_is_a_value(position):
    position.board[0][0] = 9
    position.legal_moves.clear()
    twins = [Position.from_board(position.board, position.to_move), copy.deepcopy(position)]
    assert {position, *twins, pickle.loads(pickle.dumps(position))} == {position}
    assert sum(position.count(player) for player in (0, BLACK, WHITE)) == 64
    with pytest.raises(AttributeError):
        position.to_move = 1


@given(histories())
def test_passes_may_be_written_or_left_out(history):
    assert History(REVERSI, history.moves).moves == history.moves
    assert History(REVERSI, [m for m in history.moves if m != PASS]).moves == history.moves


def test_a_player_with_no_move_passes():
    history = replay(BLACK_MUST_PASS)
    assert (history.moves[-1], history.color, history.is_over) == (PASS, "white", False)


def test_empty_squares_go_to_the_winner():
    position = replay(WIPE_OUT).position
    assert (position.is_over, position.count(BLACK)) == (True, 13)
    assert REVERSI.outcome(position) == ("black", {"black": 64, "white": 0}, "")


def test_a_draw_with_empty_squares_is_32_all():
    assert REVERSI.outcome(Position(1, 1 << 63, BLACK)) == (None, {"black": 32, "white": 32}, "")


@pytest.mark.parametrize("moves", ["a1", "f5f5", "f5 pass", WIPE_OUT + "a1", "f5 x", "f5d66"])
def test_illegal_lines_are_refused(moves):
    with pytest.raises(IllegalMoveError):
        replay(moves)


@pytest.mark.parametrize("move", [(0, 0), (-1, 3), (8, 8), "z9", (2,)])
def test_play_refuses_an_illegal_move(move):
    with pytest.raises(ValueError, match="not legal"):
        Position.initial().play(move)


@given(positions())
def test_each_square_is_black_white_or_empty_and_no_other_number_is_a_player(position):
    squares = [disc for row in position.board for disc in row]
    for disc in (0, BLACK, WHITE):
        assert position.discs(disc) == sum(1 << n for n in range(64) if squares[n] == disc)
    for question in (position.count, position.discs, position.mobility):
        with pytest.raises(ValueError, match="the other player is 3 - me"):
            question(-BLACK)


@pytest.mark.parametrize("size", [4, 6, 10, 16])
def test_other_sizes_agree_with_a_plain_walk(size):
    history, random = History(game := find_game(f"reversi:size={size}")), Random(size)
    while not history.is_over:
        position, board = history.position, history.position.board
        assert position.outcome is None and position.state is position
        flips = {
            (r, c): flips_by_walking(board, position.to_move, r, c)
            for r, c in product(range(size), repeat=2)
            if not board[r][c]
        }
        assert position.legal_moves == [move for move in flips if flips[move]]
        move = random.choice(position.legal_moves)
        history.push(game.move_text(move))
        for row, col in [move, *flips[move]]:
            board[row][col] = position.to_move
        assert history.position.board == board
    assert sum(history.outcome.score.values()) == game.forfeit_score == size * size
    assert History(game, game.split("".join(history.played))).position == history.position
    assert game.read_position(game.write_position(history.previous)) == history.previous


def test_a_bot_gets_the_same_kind_of_position_in_a_variant():
    history = History(game := find_game("reversi:size=4,reversed=true"))
    view = game.from_wire(history.to_wire(), history.legal, [], "black")
    assert view.board == [[0, 0, 0, 0], [0, 2, 1, 0], [0, 1, 2, 0], [0, 0, 0, 0]]
    assert (view.legal_moves, view.me) == ([(0, 1), (1, 0), (2, 3), (3, 2)], BLACK)
    position = pickle.loads(pickle.dumps(view.make_position()))
    assert str(position).splitlines()[:3] == ["  a b c d", "1 . . . .", "2 . O X ."]
    while not position.is_over:
        position = position.play(position.legal_moves[0])
    fewest = min(game.colors, key=game.tally(position).get)
    assert position.outcome == game.outcome(position) and position.outcome.winner == fewest


def test_the_fewest_discs_win_the_reversed_game():
    history = History(game := find_game("reversi:reversed=true"), REVERSI.split(WIPE_OUT))
    assert history.outcome == ("white", {"black": 0, "white": 64}, "")
    assert "shows 0-13" in game.explain_score(history.outcome.score, history.plies)


@pytest.mark.parametrize("variant", ["size=6", "reversed=true"])
def test_only_the_standard_game_has_a_book_a_champion_and_engines(variant):
    game = find_game(f"reversi:{variant}")
    assert REVERSI.is_standard and not game.is_standard
    assert not (game.book or game.judge or game.file_format or {"gtp", "nboard"} & {*game.bridges})
    assert {path.parent.name for path in built_ins(game).values()} == {"any"}
    assert game.title in ("6x6 Reversi", "reversed Reversi")


@pytest.mark.parametrize("size", [2, 7, 18])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(InputError, match="an even number from 4 to 16"):
        find_game(f"reversi:size={size}")


def test_a_subclass_keeps_its_own_names_and_its_own_outcome():
    class Drawn(type(REVERSI)):
        size = "large"

        def outcome(self, position):
            return Outcome(None)

    history = History(game := Drawn(), REVERSI.split(WIPE_OUT))
    assert (game.size, game.book, game.can_evaluate) == ("large", REVERSI.book, False)
    assert history.position.outcome == Outcome(None)
