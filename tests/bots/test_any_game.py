"""The opponents that every game has. Most tests call them here, with no clock."""

import random
import runpy
import sys
from functools import cache
from types import SimpleNamespace
from unittest.mock import ANY, patch

import pytest

from referee.games import CHANCE, Game, History, Outcome, Position, find_game
from tests.support.commands import referee_json
from tests.support.files import ROOT, write
from tests.support.games.high_card import HighCard
from tests.support.games.nim import Nim
from tests.support.games.pig import Pig

SEARCHERS = [("sample", {}), ("reference", {"depth": 2}), ("mcts", {"playouts": 60})]
EXTREME = """
from referee.games import Game, Outcome

class Extreme(Game):
    name = "extreme"
    colors = ("first", "second")

    def initial(self):
        return 0

    def color_to_move(self, position):
        return self.colors[position % 2]

    def legal(self, position):
        return list(map(str, range({0: 50_000, 5000: 0}.get(position, 2))))

    def play(self, position, move):
        return position + 1

    def outcome(self, position):
        return Outcome(None)
"""


class Bet(Game):
    """A bet wins if each of `dice` dice shows less than its number. To fold is a draw."""

    name = "bet"
    colors = ("punter", "bank")
    parameters = {"dice": 1, "listed": True}  # noqa: RUF012

    def initial(self):
        return None, 0, True

    def color_to_move(self, position):
        return CHANCE if position[0] and position[1] < self.dice else "punter"

    def chances(self, position):
        return {"0": 8, "1": 1, "2": 1} if self.listed else {}

    def roll(self, position, random):
        return random.choice("0000000012")

    def legal(self, position):
        return [] if position[0] is not None else ["fold", "1"]

    def play(self, position, move):
        bet, rolled, is_won = position
        if bet is None:
            return 0 if move == "fold" else int(move), 0, True
        return bet, rolled + 1, is_won and int(move) < bet

    def outcome(self, position):
        return Outcome(self.colors[not position[2]] if position[0] else None)


class Shells(Game):
    """The pea is most often under the middle shell, and whoever finds it wins."""

    name = "shells"
    colors = ("seeker", "hider")

    def initial(self):
        return "left", None

    def color_to_move(self, position):
        return "seeker"

    def legal(self, position):
        return [] if position[1] else ["left", "middle", "right"]

    def play(self, position, move):
        return position[0], move

    def outcome(self, position):
        return Outcome(self.colors[position[0] != position[1]])

    def observe(self, position, color):
        return {}

    def guess(self, view, color, random):
        return random.choices(["left", "middle", "right"], [1, 6, 1])[0], None


@cache
def load(name):
    """Reversi's `reference` has modules of the same names."""
    folder = ROOT / "bots" / "any" / name
    with patch.dict(sys.modules), patch.object(sys, "path", [str(folder), *sys.path]):
        for module in "search", "evaluation":
            sys.modules.pop(module, None)
        return runpy.run_path(str(folder / "bot.py"))["find_best_move"]


def ask(name, history, seed=0, **options):
    """Its move, and what it reported."""
    random.seed(seed)
    game, info = history.game, {}

    def guess():
        state = game.guess(history.view_of(history.color), history.color, random)
        return state and Position(game, state)

    turn = SimpleNamespace(
        game=game,
        state=None if game.is_hidden else history.position,
        guess=guess,
        legal_names=history.legal,
        options=options,
        report=info.update,
    )
    *_, move = load(name)(turn)
    return move, info


def after(game, moves=""):
    return History(find_game(game), moves.split())


@pytest.mark.parametrize(("name", "options"), SEARCHERS)
@pytest.mark.parametrize(
    ("game", "moves", "winning"),
    [("connect-four", "1 1 2 2 3 3", "4"), ("chess", "f2f3 e7e5 g2g4", "d8h4")],
)
def test_each_takes_a_win(name, options, game, moves, winning):
    assert ask(name, after(game, moves), **options)[0] == winning


@pytest.mark.parametrize(("name", "options"), [SEARCHERS[1], ("mcts", {"playouts": 500})])
def test_a_search_stops_a_threat(name, options):
    assert ask(name, after("connect-four", "1 1 2 2 3"), **options)[0] == "4"


@pytest.mark.parametrize(("name", "options"), SEARCHERS)
@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(("dice", "best"), [(1, "1"), (1200, "fold")])
def test_each_weighs_chance_even_in_a_long_run_of_events(name, options, listed, dice, best):
    options = {"playouts": 20} if dice > 1 and name == "mcts" else options
    assert ask(name, History(Bet(dice=dice, listed=listed)), **options)[0] == best


@pytest.mark.parametrize(("name", "options"), SEARCHERS)
def test_each_pools_its_guesses_and_trusts_no_single_one(name, options):
    moves = [ask(name, History(Shells()), seed, **options)[0] for seed in range(60)]
    assert moves.count("middle") >= 55  # one guess would give about 45


@pytest.mark.parametrize(("name", "options"), SEARCHERS)
def test_each_plays_at_random_in_a_hidden_game_with_no_guess(name, options):
    history = History(HighCard(), ["ace trey"])
    assert {ask(name, history, seed, **options)[0] for seed in range(9)} == {"low", "high"}


def test_reference_stops_once_it_is_exact_and_not_on_a_few_rolls():
    assert ask("reference", History(Nim(stones=7))) == (
        "3",
        {"depth": 3, "score": 10_000, "nodes": ANY},
    )
    assert ask("reference", History(Nim(stones=4)))[1]["score"] == -10_000
    assert ask("reference", after("connect-four:rows=3,columns=3,line=3"))[1]["score"] == 0
    assert ask("reference", History(Bet()))[1]["depth"] == 1
    assert ask("reference", History(Bet(listed=False)), depth=5)[1]["depth"] == 5


def test_reference_knows_whose_extra_turn_it_is():
    # Pit 6 ends in the store, then pit 5 does, and then pit 2 captures four seeds.
    history = after("kalah")
    history.position = history.position._replace(south=(0, 3, 0, 0, 2, 1, 0))
    move, info = ask("reference", history, depth=3)
    assert (move, info["score"]) == ("6", 7 + (3 - 20) / 4)


@pytest.mark.parametrize("game", ["kalah", "checkers", "reversi:size=6", Pig])
def test_pruning_saves_nodes_and_keeps_the_score(game):
    history, lots = History(find_game(game) if isinstance(game, str) else game()), random.Random(1)
    for _ in range(4):
        history.push_random(lots)
    while len(history.legal) == 1:
        history.push_random(lots)
    (_, pruned), (_, plain) = (
        ask("reference", history, depth=3, search=method) for method in ("alphabeta", "minimax")
    )
    assert pruned["score"] == plain["score"]
    assert pruned["nodes"] < plain["nodes"] or history.game.has_chance


@pytest.mark.parametrize(("name", "options"), SEARCHERS[:2])
@pytest.mark.parametrize("variant", ["size=6", "size=6,reversed=true"])
def test_they_try_to_win_the_variant_of_reversi(name, options, variant):
    winners, lots = [], random.Random(0)
    for _ in range(30):
        history = after(f"reversi:{variant}")
        while not history.is_over:
            is_ours = history.color == "black"
            history.push(
                ask(name, history, **options)[0] if is_ours else lots.choice(history.legal)
            )
        winners.append(history.outcome.winner)
    assert winners.count("black") >= 21


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("reference", {"level": 1}, "not level"),
        ("reference", {"depth": 0}, "depth must be"),
        ("reference", {"search": "mtdf"}, "search must be"),
        ("mcts", {"depth": 1}, "not depth"),
        ("mcts", {"playouts": "many"}, "playouts must be"),
        ("mcts", {"exploration": -1}, "exploration must be"),
    ],
)
def test_a_bad_option_is_named(name, options, words):
    with pytest.raises(ValueError, match=words):
        ask(name, after("kalah"), **options)


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["sample", "reference", "mcts"])
def test_each_answers_in_a_wide_and_long_game(name):
    game = write("extreme.py", EXTREME)
    answer = referee_json("ask", name, "--game", game, "--move-time", 1, "--json")
    assert answer["move"].isdigit()
