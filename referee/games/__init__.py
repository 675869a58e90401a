"""The rules of each game. Everything else in the referee sees a game only as a `Game`."""

from typing import Any

from referee.games.base import Game
from referee.games.catalogue import DEFAULT_GAME, find_game
from referee.games.history import History, IllegalMoveError
from referee.games.naming import GameId
from referee.games.position import Position
from referee.games.rules import CHANCE, PASS, Outcome, TurnView
from referee.games.scene import Cell, CellId, Link, Piece, Scene

AnyGame = Game[Any]
