"""The one class that a game's author writes. Each of its four jobs has a module."""

from referee.games.drawing import Drawing
from referee.games.material import Material
from referee.games.notation import Notation
from referee.games.rules import P, Rules


class Game(Rules[P], Notation[P], Drawing[P], Material):
    pass
