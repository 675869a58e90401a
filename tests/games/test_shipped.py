import re
from random import Random

import pytest

from referee.errors import InputError
from referee.games import History, find_game
from referee.games.vetting import vet
from referee.views.diagram import diagram_of, offers_in

ODD_SIZES = [
    "kalah:pits=1,seeds=1",
    "kalah:pits=3,seeds=20,swap=true",
    "connect-four:rows=2,columns=2,line=2",
    "connect-four:rows=9,columns=3,line=5",
    "hex:size=2",
    "checkers:size=4",
    "checkers:size=10",
    "isolation:size=3,blocked=4",
    "isolation:blocked=5",
]


def after(game, moves):
    return History(find_game(game), moves.split())


def perft(game, position, depth):
    if depth == 1:
        return len(game.legal(position))
    return sum(perft(game, game.play(position, move), depth - 1) for move in game.legal(position))


def draughts(mover, quiet=0, **pieces):
    game = find_game("checkers")
    board = "".join(pieces.get(name, ".") for name in game.names)
    return game, game.initial()._replace(board=board, to_move=mover, quiet=quiet)


@pytest.mark.parametrize(
    ("name", "leaves"),
    [
        ("kalah", [6, 35, 185, 942, 4690, 23233]),
        ("connect-four", [7, 49, 343, 2401, 16807]),
        ("checkers", [7, 49, 302, 1469, 7361]),
        ("hex:size=3", [9, 9 * 9, 9 * 8 * 7 + 9 * 8]),
        ("isolation:size=3", [9, 9 * 8, 8 * (2 * 8 - 2)]),  # the centre has no leap
    ],
)
def test_perft(name, leaves):
    game = find_game(name)
    assert [perft(game, game.initial(), n + 1) for n in range(len(leaves))] == leaves


@pytest.mark.parametrize("name", ODD_SIZES)
def test_other_sizes_pass_the_vetting(name):
    assert vet(find_game(name), lambda found: len(found.lengths) == 1).lengths


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kalah:pits=0", "`pits` must be from 1 to 12"),
        ("kalah:seeds=-1", "`seeds` must be from 1 to 20"),
        ("connect-four:columns=1", "from 2 to 20"),
        ("connect-four:line=8", "`line` must be from 2 to 7"),
        ("hex:size=27", "from 2 to 26"),
        ("checkers:size=7", "an even number"),
        ("isolation:size=2", "from 3 to 16"),
        ("isolation:blocked=25", "`blocked` must be from 0 to 24"),
    ],
)
def test_a_parameter_out_of_range_is_refused(name, words):
    with pytest.raises(InputError, match=words):
        find_game(name)


@pytest.mark.parametrize(
    ("name", "moves", "move", "words"),
    [
        ("kalah", "3", "3", "South's pit 3 is empty"),
        ("kalah", "", "0", "from 1 to 6"),
        ("kalah", "1", "swap", "swap=true"),
        ("connect-four", "1 1 1 1 1 1", "1", "Column 1 is full"),
        ("connect-four", "", "0", "from 1 to 7"),
        ("hex", "b2", "b2", "already a stone"),
        ("hex", "", "l1", "a1 to k11"),
        ("checkers", "", "c3", "all the squares"),
        ("checkers", "", "b6-a5", "no white piece on b6"),
        ("checkers", "", "c3-c4", "diagonally"),
        ("checkers", "c3-d4 f6-e5", "a3-b4", "You must jump.*d4xf6"),
        ("isolation", "a1", "a1", "closed"),
        ("isolation", "a1 g7", "a2", "knight's move from a1"),
        ("isolation", "", "h8", "a1 to g7"),
    ],
)
def test_an_illegal_move_is_explained(name, moves, move, words):
    history = after(name, moves)
    assert not history.allows(move)
    assert re.search(words, history.game.explain_illegal(history.position, move))


@pytest.mark.parametrize("name", [*ODD_SIZES[1:], "hex:size=4"])
def test_every_move_has_its_own_clicks_and_a_level_evaluation(name):
    history, random = History(game := find_game(name)), Random(0)
    history.settle(random)
    while not history.is_over:
        offers = offers_in(history, diagram_of(history))
        assert len({offer.path for offer in offers}) == len(history.legal)
        assert all(offer.path or offer.move == "swap" for offer in offers)
        leads = [game.evaluate(history.position, color) for color in game.colors]
        assert sum(leads) == pytest.approx(0)
        history.push_random(random)


def test_kalah_gives_an_extra_turn_and_no_pass():
    history = after("kalah", "3")
    assert (history.moves, history.color) == (["3"], "south")
    assert history.position.south == (4, 4, 0, 5, 5, 5, 1)


def test_north_may_swap_only_as_its_first_move():
    offers = ["swap" in after("kalah:swap=true", m).legal for m in ("", "3", "3 1", "1 3", "1 1")]
    assert offers == [False, False, True, False, False]
    before, swapped = after("kalah:swap=true", "3 1"), after("kalah:swap=true", "3 1 swap")
    assert swapped.position[:3] == (before.position.north, before.position.south, "south")
    assert "swap" not in swapped.legal


def test_each_side_of_kalah_is_labelled_in_its_order_of_sowing():
    cells = sorted(diagram_of(after("kalah:pits=3", "")).scene.cells, key=lambda cell: cell.place)
    assert [cell.label for cell in cells] == ["3", "2", "1", "", "", "1", "2", "3"]


def test_a_swap_in_hex_mirrors_the_stone():
    history = after("hex:size=3", "c1 swap")
    assert (history.position.board, history.color) == ("......b..", "red")
    assert "swap" not in after("hex:swap=false", "c1").legal


def test_hex_counts_the_stones_that_each_side_needs():
    history = after("hex:size=3", "b1 a1 b2")  # Red needs b3, and Blue the whole last row
    assert history.game.evaluate(history.position, "red") == 3 - 1


def test_a_crown_ends_a_move_and_a_king_may_jump_in_a_ring():
    game, position = draughts("white", b6="w", c7="b", e7="b")
    assert game.legal(position) == ["b6xd8"]
    assert game.play(position, "b6xd8") == draughts("black", d8="W", e7="b")[1]
    game, position = draughts("white", c1="W", b2="b", b4="b", d4="b", d2="b")
    assert game.legal(position) == ["c1xa3xc5xe3xc1", "c1xe3xc5xa3xc1"]
    assert game.outcome(game.play(position, "c1xa3xc5xe3xc1")).winner == "white"


def test_checkers_is_drawn_after_forty_quiet_moves():
    game, position = draughts("white", quiet=39, a1="W", h8="B")
    position = game.play(position, "a1-b2")
    assert game.is_over(position) and game.outcome(position).winner is None


def test_isolation_blocks_squares_in_one_event():
    history = History(find_game("isolation:blocked=5"))
    history.settle(Random(0))
    ((_, *blocked),) = (move.split() for move in history.moves)
    assert len(set(blocked)) == 5 and len(history.legal) == 44
    assert history.color == "white" and not set(blocked) & set(history.legal)
    assert not find_game("isolation").has_chance


def test_the_knight_with_no_leap_loses():
    assert after("isolation:size=3", "b2 a1").outcome.winner == "black"
