"""What the referee and its window say to each other."""

from typing import NamedTuple

from referee.games import Grid, Square


class Setup(NamedTuple):
    """The first message, and the same for every picture after it."""

    look: str
    files: tuple[str, ...]
    ranks: tuple[str, ...]
    colors: tuple[str, str]
    pale_seat: int


class Player(NamedTuple):
    name: str
    detail: str


class Button(NamedTuple):
    label: str
    action: str  # sent back when it is pressed
    keys: tuple[str, ...] = ()  # names from pyglet.window.key


class Question(NamedTuple):
    text: str
    answers: tuple[Button, ...]


class Offer(NamedTuple):
    """A move that the person may make. It is sent back as the action."""

    move: str
    origin: Square | None
    target: Square
    label: str  # tells apart moves between the same two squares


class Picture(NamedTuple):
    title: str
    grid: Grid
    players: tuple[Player, ...] = ()
    status: str = ""
    to_move: int | None = None  # 0 or 1
    last_move: tuple[Square, ...] = ()
    facing: int = 0  # the side of the board that the camera starts from
    offers: tuple[Offer, ...] = ()
    buttons: tuple[Button, ...] = ()
    question: Question | None = None
    notes: tuple[str, ...] = ()  # such as the podium
    aside: str = ""  # under the title


class Opened(NamedTuple):
    pass


class CouldNotOpen(NamedTuple):
    reason: str


FromWindow = str | Opened | CouldNotOpen
