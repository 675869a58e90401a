"""The rules of each game. Everything else in the referee sees a game only as a `Game`."""

from typing import Any

from referee.errors import InputError, suggest
from referee.games.base import PASS, Game, Outcome, TurnView
from referee.games.history import History, IllegalMoveError
from referee.games.reversi.rules import Reversi

__all__ = [
    "DEFAULT_GAME",
    "PASS",
    "AnyGame",
    "Game",
    "History",
    "IllegalMoveError",
    "Outcome",
    "TurnView",
    "find_game",
]

AnyGame = Game[Any]
DEFAULT_GAME = Reversi.name
_GAMES: dict[str, AnyGame] = {Reversi.name: Reversi()}


def find_game(name: str) -> AnyGame:
    if name not in _GAMES:
        raise InputError(
            f"There is no game called {name!r}.{suggest(name, _GAMES)} "
            f"The games are: {', '.join(_GAMES)}."
        )
    return _GAMES[name]
