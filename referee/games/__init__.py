"""The rules of each game. Everything else in the referee sees a game only as a `Game`."""

from typing import Any

from referee.games.base import PASS, Game, Grid, Outcome, Square, TurnView
from referee.games.catalogue import DEFAULT_GAME, find_game
from referee.games.history import History, IllegalMoveError

__all__ = [
    "DEFAULT_GAME",
    "PASS",
    "AnyGame",
    "Game",
    "Grid",
    "History",
    "IllegalMoveError",
    "Outcome",
    "Square",
    "TurnView",
    "find_game",
]

AnyGame = Game[Any]
