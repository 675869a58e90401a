"""What the referee and its window say to each other. A `Diagram` of the board comes first."""

from typing import NamedTuple

from referee.views.diagram import Diagram, Offer

MOVE = "move "  # begins the action that makes a move, so that no move is taken for another button


class Player(NamedTuple):
    name: str
    detail: str
    note: str = ""


class Button(NamedTuple):
    label: str
    action: str  # sent back when it is pressed
    keys: tuple[str, ...] = ()  # names from pyglet.window.key


class Question(NamedTuple):
    text: str
    answers: tuple[Button, ...]


class Picture(NamedTuple):
    title: str
    diagram: Diagram
    players: tuple[Player, ...] = ()
    status: str = ""
    to_move: int | None = None  # 0 or 1; -1 for chance
    facing: int = 0  # the side of the board that the camera starts from
    offers: tuple[Offer, ...] = ()  # the action of the chosen one is MOVE and its move
    buttons: tuple[Button, ...] = ()
    question: Question | None = None
    notes: tuple[str, ...] = ()  # such as the podium
    aside: str = ""  # under the title


class Opened(NamedTuple):
    pass


class CouldNotOpen(NamedTuple):
    reason: str


FromWindow = str | Opened | CouldNotOpen
