"""A game's steps as columns, which are far shorter than a table for each. `steps.js` reads them.

Step 0 is where the game starts, and each move or event makes another. The browser knows no rules
and draws nothing itself: it has a list of slots and one of what they may hold, and each step says
which slots change. The lists start with the parts of the first position, which all games share.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.arena import GameRecord
from referee.games import AnyGame, History
from referee.games.scene import Place
from referee.text import one_line
from referee.views.diagram import diagram_of, first_diagram
from referee.views.html.board import illegal_place, parts_of

_GONE = ""  # held by a slot that is no longer on the board
_LONGEST_TEXT = 120


class _Numbers(dict[str, str]):
    """Gives each new text the next number, written as any sixty-fours and then one sign."""

    def __init__(self, first: Iterable[str]) -> None:
        for text in first:
            self[text]
        self._shared = len(self)

    def __missing__(self, text: str) -> str:
        high, low = divmod(len(self), 64)
        return self.setdefault(text, f"{high or ''}{chr(ord(':') + low)}")

    @property
    def added(self) -> list[str]:
        return list(self)[self._shared :]


class _Film:
    """Notes what differs from one position to the next."""

    def __init__(self, game: AnyGame) -> None:
        self.diagram = first_diagram(game)
        self.parts = parts_of(self.diagram)
        self.slots = _Numbers(self.parts.slots)
        self.held = _Numbers([_GONE, *self.parts.slots.values()])
        self.changes, self.touched = list[str](), list[str]()
        self.frames, self.notes = dict[int, str](), dict[int, list[str]]()
        self.tallies = list[dict[str, int]]()
        self.aspect, self._notes = self.parts.aspect, ["", ""]

    def add(self, history: History) -> None:
        game, step, before = history.game, len(self.changes), self.parts
        self.diagram = diagram_of(history)
        self.parts = parts = parts_of(self.diagram)
        changed = [
            self.slots[slot] + self.held[held]
            for slot, held in (dict.fromkeys(before.slots, _GONE) | parts.slots).items()
            if held != before.slots.get(slot)
        ]
        self.changes.append("".join(changed))
        self.touched.append(self.cells(self.diagram.touched))
        self.tallies.append(game.tally(history.position))
        if parts.frame != before.frame:
            self.frames[step], self.aspect = parts.frame, min(self.aspect, parts.aspect)
        notes = [_short(self.diagram.scene.notes.get(color, "")) for color in game.colors]
        if notes != self._notes:
            self.notes[step] = self._notes = notes

    def cells(self, places: Iterable[Place | None]) -> str:
        return "".join(self.slots[self.parts.cells[place]] for place in places if place)


def first_parts(game: AnyGame) -> dict[str, Any]:
    film = _Film(game)
    frame, aspect, slots, _ = film.parts
    start = "".join(film.slots[slot] + film.held[held] for slot, held in slots.items())
    lists = {"slots": list(film.slots), "held": list(film.held)}
    return {"frame": frame, "aspect": aspect, "start": start, **lists}


def step_columns(record: GameRecord, best: Sequence[str] = ()) -> dict[str, Any]:
    """`best` has a move for each that a player chose, or none."""
    history = record.history(())
    game, skipped, film, advice = history.game, history.plies, _Film(history.game), iter(best)
    steps = [(move, False) for move in record.history(record.opening).played]
    steps += [(step.move, step.is_chosen) for step in record.steps]
    moves, seats, passes, better = [], [], [], []
    film.add(history)
    for number, (move, is_chosen) in enumerate(steps, 1):
        seats.append("-" if history.is_chance else str(history.seat))
        history.push(move)
        film.add(history)
        moves.append(_short(history.last_written))
        passes += [number] * history.has_just_passed
        if is_chosen and (advised := next(advice, None)):
            places = map(film.diagram.places.get, game.touches(history.previous, advised))
            better.append([_short(game.notation(history.previous, advised)), film.cells(places)])
    columns = {
        "moves": "\n".join(moves),
        "seats": "".join(seats),
        "touched": " ".join(film.touched),
        "changes": " ".join(film.changes),
    }
    optional = {
        "slots": film.slots.added,
        "held": film.held.added,
        "frames": film.frames,
        "aspect": film.frames and film.aspect,
        "notes": film.notes,
        "tallies": game.has_tally and [[t[color] for t in film.tallies] for color in game.colors],
        "skipped": skipped,
        "passesAfter": passes,
        "best": better,
        "illegal": film.cells([illegal_place(game, film.diagram, record.illegal_move)]),
    }
    return columns | {key: column for key, column in optional.items() if column}


def _short(text: str) -> str:
    return one_line(text, _LONGEST_TEXT)
