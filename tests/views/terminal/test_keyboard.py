"""What a person is told, and may type, in any game."""

import pytest

from referee.arena import MoveRecord
from referee.arena.guests import Quit, TakeBack
from referee.games import Game, History, Outcome
from referee.views.terminal.keyboard import TerminalKeyboard
from tests.support.terminal_scenes import console_of, sample_game


class Words(Game):
    name = "words"
    colors = ("first", "second")

    def __init__(self):
        self.words = ["Undo", "hint", "x"]

    def initial(self):
        return 0

    def color_to_move(self, position):
        return self.colors[position % 2]

    def legal(self, position):
        return self.words

    def play(self, position, move):
        return position + 1

    def outcome(self, position):
        return Outcome(None)


@pytest.fixture
def choose(monkeypatch):
    """Gives the move that the lines lead to, and all that was printed."""

    def choose(game, moves, *typed):
        history, console, lines = History(game, moves), console_of(), iter(typed)
        monkeypatch.setattr("builtins.input", lambda: next(lines))
        records = [
            MoveRecord(move, color, 0, 0, {}, 0, is_forced)
            for color, move, is_forced in history.log
        ]
        keyboard = TerminalKeyboard(console)
        keyboard.hint = lambda history: ("reference", history.legal[0])
        move = keyboard.choose(history, records, dict.fromkeys(game.colors, "Ada"))
        return move, " ".join(console.file.getvalue().split())

    return choose


@pytest.mark.parametrize("typed", ["roll, ONCE more", '"Roll, once more"'])
def test_the_news_has_every_move_and_event_since_their_last_move(choose, typed):
    moves = ["rolls 5", "pass", "rolls 3", "Roll, once more", "rolls 1", "pass", "rolls 6"]
    move, shown = choose(sample_game("pig"), moves, "hint", typed)
    assert move == "Roll, once more" and "rolls 5" not in shown and "had to pass" not in shown
    assert (
        "Red played pass. Chance: rolls 3. Blue played Roll, once more. Chance: rolls 1. "
        'Blue played pass. Chance: rolls 6. Type "Roll, once more" pass, or hint'
    ) in shown
    assert "reference would play Roll, once more." in shown and "15 to go" in shown


def test_an_extra_turn_is_no_pass(choose):
    _, shown = choose(sample_game("kalah"), ["3", "1"], "2")
    assert "South played 3, then 1." in shown and "pass" not in shown


def test_a_games_own_move_wins_over_a_command_and_a_slash_gives_the_command(choose):
    move, shown = choose(Words(), ["x", "x"], "/hint", "q", "undo")
    assert move == "Undo" and "/hint, /undo, resign" in shown
    assert "reference would play Undo." in shown and "q is not legal" in shown
    with pytest.raises(TakeBack):
        choose(Words(), ["x", "x"], "/undo")
    with pytest.raises(Quit):
        choose(Words(), [], "QUIT")


def test_thousands_of_moves_are_listed_briefly_and_can_be_searched(choose):
    game = Words()
    game.words = [f"w{n}" for n in range(50_000)]
    move, shown = choose(game, [], "oops", "moves", "moves 4999", "W49999")
    assert move == "w49999" and len(shown) < 3000
    assert "like w25000 or w0" in shown and "w11 and 49,988 more." in shown
    assert "w399 and 49,600 more" in shown and "w4999 w14999 w24999" in shown


def test_a_board_without_coordinates_names_its_cells(choose):
    _, shown = choose(sample_game("walls"), [], "wait")
    assert "a3 b3 c3 d3 e3" in shown


def test_a_move_may_be_typed_as_the_game_writes_it(choose):
    game = type("Spoken", (Words,), {"notation": lambda self, position, move: f"say {move}"})()
    move, shown = choose(game, [], "Say X")
    assert move == "x" and '"say x"' in shown
