"""A hidden game as one colour knows it, for a person's screen and for a guest on another machine.

A `Sight` is plain data, made only of what the game hands over. `SeenHistory` dresses it as a
`History` of a game that has no secrets. So a view cannot leak what it was never given.
"""

from functools import cache
from typing import Any, NamedTuple

from referee.games.base import Game
from referee.games.history import Action, History, touched_by
from referee.games.rules import CHANCE, VIEW, Outcome
from referee.games.scene import CellId, Place, Scene
from referee.games.vetting.scenes import scene_or_excuse


class Sight(NamedTuple):
    viewer: str
    is_on_move: bool
    view: Any
    scene: Scene
    log: list[Action]  # for a person
    told: list[str]  # for a bot
    paths: dict[str, list[Place]]  # of each legal move, if it is on move
    last: list[Place]  # the cells of the last move, if it saw that
    outcome: Outcome | None


def sight_of(history: History, viewer: str) -> Sight:
    game, position = history.game, history.position
    scene, log = scene_or_excuse(game, position, viewer), history.known[viewer]
    places = {cell.id: cell.place for cell in scene.cells}

    def path(cells: list[CellId]) -> list[Place]:
        return [places[cell] for cell in cells if cell in places]

    is_on_move = history.color == viewer and not history.is_over
    return Sight(
        viewer,
        is_on_move,
        history.view_of(viewer),
        scene.by_place(),
        log[:],
        [action.move for action in history.seen[viewer]],
        {move: path(touched_by(game, position, move)) for move in history.legal if is_on_move},
        path(history.last_cells) if log and log[-1] is history.log[-1] else [],
        history.outcome if history.is_over else None,
    )


def seen_by(history: History, viewer: str | None) -> History:
    """All of it, for the audience or in a game that hides nothing."""
    if viewer is None or not history.game.is_hidden:
        return history
    return SeenHistory(history.game, sight_of(history, viewer))


def is_sealed(history: History) -> bool:
    """Whether the last move is one that the colour to move now answers without having seen it."""
    game, color = history.game, history.color
    if not (game.is_hidden and history.log) or history.is_over:
        return False
    mover, move, _ = history.log[-1]
    if CHANCE in (mover, color) or mover == color:
        return False
    before, now = game.observe(history.previous, color), game.observe(history.position, color)
    return game.seen_as(history.previous, move, color) is None and bool(before == now)


class SeenHistory(History):
    """It cannot be played on: the next one comes from whoever has the whole game."""

    def __init__(self, game: Game[Any], sight: Sight) -> None:
        super().__init__(_seen_game(game, sight.viewer))
        self.position = self.previous = sight
        self.color = self.game.color_to_move(sight)
        self.is_over = self._has_ended = sight.outcome is not None
        self._legal, self.log = list(sight.paths), sight.log
        self.moves = [action.move for action in sight.log]
        self.plies = sum(action.color == sight.viewer for action in sight.log)

    @property
    def last_cells(self) -> list[CellId]:
        return list(self.position.last)

    def told(self, since: int = 0) -> list[str]:
        return list(self.position.told[since:])

    def to_wire(self) -> dict[str, Any]:
        return {VIEW: self.position.view}


class SeenGame(Game[Sight]):
    forced_passes = False

    def __init__(self) -> None:
        self.whole: Game[Any]
        self.viewer: str

    def initial(self) -> Sight:
        return sight_of(History(self.whole), self.viewer)

    def color_to_move(self, position: Sight) -> str:
        return self.viewer if position.is_on_move else self.other(self.viewer)

    def legal(self, position: Sight) -> list[str]:
        return list(position.paths)

    def is_legal(self, position: Sight, move: str) -> bool:
        """So that a view may go through the log again, which changes nothing."""
        return True

    def is_over(self, position: Sight) -> bool:
        return position.outcome is not None

    def play(self, position: Sight, move: str) -> Sight:
        return position

    def outcome(self, position: Sight) -> Outcome:
        assert position.outcome
        return position.outcome

    def scene(self, position: Sight, viewer: str | None) -> Scene:
        return position.scene

    def touches(self, position: Sight, move: str) -> list[CellId]:
        return list(position.paths.get(move, ()))


@cache
def _seen_game(whole: Game[Any], viewer: str) -> SeenGame:
    game = SeenGame()
    game.whole, game.viewer = whole, viewer
    game.name, game.title, game.colors = whole.name, whole.title, whole.colors
    return game
