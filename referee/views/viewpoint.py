"""A stored game's moves as one viewer followed them: a colour, or with None the audience."""

from typing import NamedTuple

from referee.games import History
from referee.games.history import touched_by
from referee.games.scene import CellId
from referee.games.sight import is_sealed


class Glimpse(NamedTuple):
    """What a viewer had of one move or event."""

    is_seen: bool = True  # it knows the move itself
    words: str = ""  # the game's own, which it was told in place of the move
    touched: tuple[CellId, ...] = ()  # to point out, with those of a sealed move before it


class Follower:
    """Plays a game on, and notes what each viewer had of the last move."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.viewers: list[str | None] = [None, *history.seen]
        self.glimpses = dict.fromkeys(self.viewers, Glimpse(touched=tuple(history.last_cells)))
        self.is_sealed = False  # the last move makes one step with the next

    def push(self, move: str) -> None:
        history, mover = self.history, self.history.color
        known = {color: len(seen) for color, seen in history.seen.items()}
        history.push(move)
        cells = tuple(touched_by(history.game, history.previous, move))
        for viewer, before in self.glimpses.items():
            told = history.seen[viewer][known[viewer] :] if viewer else []
            is_seen = viewer in (None, mover) or any(action.color for action in told)
            words = "".join(action.move for action in told if not action.color)
            touched = before.touched * self.is_sealed + cells * is_seen
            self.glimpses[viewer] = Glimpse(is_seen, words, touched)
        # Two at most, or a game in which no move is ever seen would be a single step.
        self.is_sealed = not self.is_sealed and is_sealed(history)
