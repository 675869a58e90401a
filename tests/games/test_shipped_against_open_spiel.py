"""Random games in step with OpenSpiel, which must agree on every list of moves and every winner."""

import re
import sys
from importlib.util import find_spec
from random import Random

import pytest

from referee.games import find_game

pytestmark = pytest.mark.skipif(
    not find_spec("pyspiel"),
    reason="OpenSpiel is not installed",
    even_in_ci=sys.version_info >= (3, 15) or sys.platform == "darwin",  # it may have no wheel
)


def kalah_actions(game, state):
    """Theirs are the pits round the board, with a store at 0 and at 7."""
    return {str(action % 7): [action] for action in state.legal_actions()}


def connect_four_actions(game, state):
    return {str(action + 1): [action] for action in state.legal_actions()}


def hex_actions(game, state):
    names = [*game.cells, "swap"]
    return {names[action]: [action] for action in state.legal_actions()}


def checkers_actions(game, state):
    """Each jump of a chain is an action of theirs."""
    moves = {}
    for action in state.legal_actions():
        start, end = re.findall(r"[a-z]\d+", state.action_to_string(action))
        if abs(ord(start[0]) - ord(end[0])) == 1:
            moves[f"{start}-{end}"] = [action]
        elif (child := state.child(action)).current_player() == state.current_player():
            rests = checkers_actions(game, child)
            moves |= {f"{start}x{rest}": [action, *more] for rest, more in rests.items()}
        else:
            moves[f"{start}x{end}"] = [action]
    return moves


GAMES = {
    "kalah": ("mancala", kalah_actions),
    "connect-four": ("connect_four", connect_four_actions),
    "hex": ("hex(swap=True)", hex_actions),
    "checkers": ("checkers", checkers_actions),
}
VARIANTS = {
    "connect-four:rows=5,columns=4,line=3": (
        "connect_four(rows=5,columns=4,x_in_row=3)",
        connect_four_actions,
    ),
    "hex:size=3": ("hex(board_size=3,swap=True)", hex_actions),  # so that swaps are common
}


def winners_agreed(name, games):
    import pyspiel

    game, (their_name, actions_of) = find_game(name), (GAMES | VARIANTS)[name]
    theirs, random, winners = pyspiel.load_game(their_name), Random(0), []
    for _ in range(games):
        position, state = game.initial(), theirs.new_initial_state()
        while legal := game.legal(position):
            actions = actions_of(game, state)
            assert set(legal) == set(actions), state
            assert game.color_to_move(position) == game.colors[state.current_player()]
            position = game.play(position, move := random.choice(legal))
            for action in actions[move]:
                state.apply_action(action)
        assert state.is_terminal()
        winners.append({1: game.colors[0], 0: None, -1: game.colors[1]}[state.returns()[0]])
        assert game.outcome(position).winner == winners[-1]
    return winners


@pytest.mark.parametrize("name", GAMES | VARIANTS)
def test_a_few_games_agree(name):
    assert set(winners_agreed(name, 30)) >= set(find_game(name).colors)


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_a_thousand_games_agree(name):
    assert set(winners_agreed(name, 1000)) >= set(find_game(name).colors)


@pytest.mark.parametrize("first", ["red", "blue"])
def test_leduc_agrees_on_every_hand(first):
    import pyspiel

    game, theirs = find_game("leduc:hands=2"), pyspiel.load_game("leduc_poker")
    deck, actions = ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"], ["fold", "call", "raise"]
    players, start = (
        (first, game.other(first)),
        game.initial()._replace(number=int(first == "blue")),
    )

    def endings_agreed(position, state, public):
        if state.is_chance_node():
            state = state.child(public)
        assert game.legal(position) == [actions[action] for action in state.legal_actions()]
        if state.is_terminal():
            assert game.tally(position) == dict(zip(players, state.returns(), strict=True))
            return 1
        assert game.color_to_move(position) == players[state.current_player()]
        return sum(
            endings_agreed(game.play(position, actions[action]), state.child(action), public)
            for action in state.legal_actions()
        )

    endings = 0
    for deal in game.chances(start):
        cards = dict(zip(("red", "blue", "public"), map(deck.index, deal.split()[1:]), strict=True))
        state = theirs.new_initial_state().child(cards[players[0]]).child(cards[players[1]])
        endings += endings_agreed(game.play(start, deal), state, cards["public"])
    assert endings == 120 * (4 + 5 * 9)  # four folds end the first round, and five calls go on
