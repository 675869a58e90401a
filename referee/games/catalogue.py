"""Finds a game by its name."""

from functools import cache
from typing import Any

from referee.errors import InputError, require_extra, suggest
from referee.games.base import Game
from referee.games.reversi.rules import Reversi

DEFAULT_GAME = Reversi.name
OWN_GAMES = (Reversi.name, "chess")


@cache
def find_game(name: str) -> Game[Any]:
    if name == Reversi.name:
        return Reversi()
    if name == "chess":
        require_extra("chess", "chess", "Chess")
        from referee.games.chess.rules import Chess

        return Chess()
    raise InputError(
        f"There is no game called {name!r}.{suggest(name, OWN_GAMES)} "
        f"The games are: {', '.join(OWN_GAMES)}."
    )
