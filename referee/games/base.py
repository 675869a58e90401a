"""The one class that a game's author writes. Each of its four jobs has a module."""

from pkgutil import resolve_name
from typing import Any

from referee.games.drawing import Drawing
from referee.games.material import Material
from referee.games.notation import Notation
from referee.games.rules import P


class Game(Notation[P], Drawing[P], Material[P]):
    def __reduce__(self) -> tuple[Any, ...]:
        """Another process finds it as this one did. The catalogue imports this module."""
        return resolve_name("referee.games.catalogue:find_game"), (str(self.game_id),)
