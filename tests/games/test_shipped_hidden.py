from collections import Counter
from random import Random

import pytest

from referee.errors import InputError
from referee.games import History, Outcome, find_game
from referee.games.luck import Dice
from referee.games.vetting import vet
from referee.views.terminal.board import extent
from referee.views.terminal.board.layout import readable_scale
from referee.views.terminal.console import Colors

ODD_SIZES = [
    "leduc:hands=1",
    "leduc:hands=3",
    "battleships:size=3,fleet=22",
    "battleships:size=5,fleet=432",
    "tron:size=4,walls=3",
    "tron:size=5,walls=0",
]


def after(game, moves):
    return History(find_game(game), moves.split(", "))


def told(history, color):
    return [action.move for action in history.seen[color]]


@pytest.mark.parametrize("name", ODD_SIZES)
def test_odd_sizes_pass_the_vetting(name):
    assert vet(find_game(name), lambda findings: len(findings.lengths) == 3).odd_winners == 0


@pytest.mark.parametrize("name", [*ODD_SIZES, "battleships"])
def test_a_guess_looks_like_the_truth(name):
    game, random = find_game(name), Random(0)
    history = History(game)
    history.settle(random)
    while not history.is_over:
        color = history.color
        guess = game.guess(history.view_of(color), color, random)
        assert game.observe(guess, color) == game.observe(history.position, color)
        assert game.legal(guess) == history.legal
        history.push_random(random)


@pytest.mark.parametrize(
    "name",
    [
        "leduc:hands=0",
        "leduc:hands=2001",
        "battleships:size=4",
        "battleships:fleet=big",
        "battleships:size=3,fleet=333",
        "tron:size=3",
        "tron:size=4,walls=4",
    ],
)
def test_parameters_that_cannot_be_played_are_refused(name):
    with pytest.raises(InputError, match=r"`\w+` (must|may not)"):
        find_game(name)


@pytest.mark.parametrize("name", ["leduc", "battleships", "tron"])
def test_each_scene_fits_a_small_terminal(name):
    history = History(game := find_game(name))
    history.push_random(Random(0))
    for viewer in *game.colors, None:
        scene = game.scene(history.position, viewer)
        width, height = extent(scene, readable_scale(scene, max(Colors)))
        assert width <= 50 and height <= 14  # which leaves room for the legend and a prompt


def test_leduc_tells_only_the_cards_that_are_turned_up():
    hands = "deal Js Qh Kh, raise, fold, deal Ks Qs Qh, call, call, raise, call"
    history = after("leduc:hands=2", hands)
    assert told(history, "red") == [
        *("deal Js", "raise", "fold", "deal Ks", "call", "call, public Qh", "raise"),
        "call, red shows Ks, blue shows Qs",
    ]
    assert [action.color for action in history.log if action.move == "raise"] == ["red", "blue"]
    assert history.outcome == Outcome("blue", {"red": -4, "blue": 4})


def test_a_forfeit_at_leduc_costs_as_much_as_the_worst_play():
    worst = "deal Js Qh Kh, raise, raise, call, raise, raise, call"
    history = after("leduc:hands=2", f"{worst}, {worst}")
    assert history.outcome.score == history.game.awarded_score("blue") == {"red": -26, "blue": 26}


def test_the_longest_leduc_ends_by_its_rules_and_does_not_grow():
    history, random = History(find_game("leduc:hands=2000")), Random(0)
    while not history.is_over:
        history.settle(random)
        history.push(
            "raise" if history.position.hand.bets[-1] and "raise" in history.legal else "call"
        )
    assert history.position.number == 2000 and not history.outcome.reason
    assert len(repr(history.position)) < 400 and len(repr(history.view_of("red"))) < 400


@pytest.mark.thorough
def test_a_hundred_thousand_deals_are_even():
    history = History(find_game("leduc"))
    games = (Dice(f"secret {number}") for number in range(100))
    deals = Counter(dice.next_event(history) for dice in games for _ in range(1000))
    expected = 100_000 / 120
    chi_squared = sum((count - expected) ** 2 / expected for count in deals.values())
    assert len(deals) == 120
    assert 76.9 < chi_squared < 172.4  # 0.1% lies beyond each, with 119 degrees of freedom


def test_the_betting_does_not_change_the_deals():
    def deals(choice):
        history, dice = History(find_game("leduc")), Dice("secret")
        while not history.is_over:
            history.push(dice.next_event(history) if history.is_chance else history.legal[choice])
        return [move for move in history.moves if move.startswith("deal")]

    assert deals(0) == deals(-1) and len(set(deals(0))) > 10


def test_battleships_tells_of_shots_and_wrecks():
    placed = "a1-a2, b1-c1, b1-b2, a3-b3"
    history = after("battleships:size=3,fleet=22", f"{placed}, b1, c3, c1, a1, a3, a2, b3")
    assert told(history, "blue")[:5] == [
        *("b1-c1", "a3-b3", "red b1 hits", "blue c3 misses", "red c1 sinks b1-c1")
    ]
    assert history.is_over and history.outcome == Outcome("red", {"red": 4, "blue": 2})


def test_ships_may_touch_but_not_cross_and_no_square_is_shot_twice():
    game = "battleships:size=3,fleet=22"
    assert set(after(game, "b1-b2, a1-a2").legal) == {
        *("a1-a2", "a2-a3", "c1-c2", "c2-c3", "a3-b3", "b3-c3")
    }
    legal = after(game, "a1-a2, b1-c1, b1-b2, a3-b3, b1, c3").legal
    assert len(legal) == 8 and "b1" not in legal


@pytest.mark.parametrize(
    ("moves", "winner", "reason"),
    [
        ("start c2 walls, down, up", None, "in a head-on crash"),
        ("start b1 walls a2, left, right", None, "with both shut in"),
        ("start b1 walls a2, left, up", "blue", "by riding longer"),
        ("start b1 walls a2, down, right", "red", "by riding longer"),
    ],
)
def test_how_tron_ends(moves, winner, reason):
    history = after("tron:size=5", moves)
    assert history.is_over and history.outcome == Outcome(winner, None, reason)


def test_tron_starts_level_and_seldom_alike():
    game = find_game("tron")
    starts = {game.play(game.initial(), game.roll(game.initial(), Random(n))) for n in range(50)}
    assert len(starts) == 50
    for start in starts:
        assert start.board[::-1] == start.board.translate(str.maketrans("rb", "br"))
        assert start.board.count("#") == 10 and game.legal(start)
        assert game.evaluate(start, "red") == 0
