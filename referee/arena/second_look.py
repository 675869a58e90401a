"""Checks an added game's own code at the end of a game, before the result counts against anyone."""

import msgpack

from referee.games import History, IllegalMoveError
from referee.games.loading import WHEREABOUTS, FlawError, game_error


def require_sound(history: History) -> None:
    """Vetting plays only some games, and may have missed a rare slip."""
    game = history.game
    if type(game) not in WHEREABOUTS:
        return
    try:
        is_repeatable = _ending(History(game, history.moves, history.start)) == _ending(history)
    except IllegalMoveError:
        is_repeatable = False
    if not is_repeatable:
        advice = "It draws on chance that no record holds, or keeps something outside its position"
        raise game_error(FlawError(f"The same moves led to another game. {advice}"), game.name)
    if not (history.is_over or history.is_chance):  # as the process of the bot that failed did
        state = msgpack.unpackb(msgpack.packb(history.to_wire()))
        game.from_wire(state, history.legal, history.moves, history.color)


def _ending(history: History) -> object:
    return history.outcome if history.is_over else (history.color, sorted(history.legal))
