"""A game's steps as columns, which are far shorter than a table for each. `steps.js` reads them.

Step 0 is where the game starts, and each move or event makes another. The browser knows no rules
and draws nothing itself: it has a list of slots and one of what they may hold, and each step says
which slots change. The lists start with the parts of the first position, which all games share.
A hidden game also has the columns of each colour's view, which use the same lists.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.arena import GameRecord
from referee.games import AnyGame
from referee.games.scene import Place
from referee.text import one_line
from referee.views.diagram import diagram_at, first_diagram
from referee.views.html.board import illegal_place, parts_of
from referee.views.viewpoint import Follower

_GONE = ""  # held by a slot that is no longer on the board
_LONGEST_TEXT, _LONGEST_WORDS = 120, 300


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


class _Lists:
    """What the columns give by number."""

    def __init__(self, game: AnyGame) -> None:
        self.first = parts_of(first_diagram(game))
        self.slots = _Numbers(self.first.slots)
        self.held = _Numbers([_GONE, *self.first.slots.values()])
        self.texts = _Numbers([""])


class _Film:
    """Notes what differs for one viewer from one position to the next."""

    def __init__(self, game: AnyGame, lists: _Lists, viewer: str | None) -> None:
        self.diagram, self.parts, self.aspect = first_diagram(game), lists.first, lists.first.aspect
        self._game, self._lists, self._viewer = game, lists, viewer
        self._changes, self._touched = list[str](), list[str]()
        self._notes, self._words, self._seen = list[str](), list[str](), list[str]()
        self._frames = dict[int, str]()

    def add(self, follower: Follower) -> None:
        game, lists, before = self._game, self._lists, self.parts
        is_seen, words, touched = follower.glimpses[self._viewer]
        self.diagram = diagram_at(game, follower.history.position, touched, self._viewer)
        self.parts = parts = parts_of(self.diagram)
        if parts.frame != before.frame:
            self._frames[len(self._changes)] = parts.frame
            self.aspect = min(self.aspect, parts.aspect)
        changed = [
            lists.slots[slot] + lists.held[held]
            for slot, held in (dict.fromkeys(before.slots, _GONE) | parts.slots).items()
            if held != before.slots.get(slot)
        ]
        self._changes.append("".join(changed))
        self._touched.append(self.cells(self.diagram.touched))
        notes = self.diagram.scene.notes
        self._notes += (_short(notes.get(color, "")) for color in game.colors)
        self._words.append(words and one_line(words, _LONGEST_WORDS))
        self._seen.append(str(int(is_seen)))

    def cells(self, places: Iterable[Place | None]) -> str:
        return "".join(self._lists.slots[self.parts.cells[place]] for place in places if place)

    def columns(self) -> dict[str, Any]:
        def numbered(texts: list[str]) -> str:
            return "".join(self._lists.texts[text] for text in texts) * any(texts)

        return {"touched": " ".join(self._touched), "changes": " ".join(self._changes)} | _given(
            frames=self._frames,
            notes=numbered(self._notes),
            words=numbered(self._words),
            seen=self._viewer and "".join(self._seen),
        )


def first_parts(game: AnyGame) -> dict[str, Any]:
    lists = _Lists(game)
    frame, aspect, slots, _ = lists.first
    start = "".join(lists.slots[slot] + lists.held[held] for slot, held in slots.items())
    shared = {"slots": list(lists.slots), "held": list(lists.held), "texts": list(lists.texts)}
    return {"frame": frame, "aspect": aspect, "start": start, **shared}


def step_columns(record: GameRecord, best: Sequence[str] = ()) -> dict[str, Any]:
    """`best` has a move for each that a player chose, or none."""
    history = record.history(())
    game, skipped, follower, advice = history.game, history.plies, Follower(history), iter(best)
    lists = _Lists(game)
    film, *views = films = [_Film(game, lists, viewer) for viewer in follower.viewers]
    steps = [(move, False) for move in record.history(record.opening).played]
    steps += [(step.move, step.is_chosen) for step in record.steps]
    moves, seats, passes, sealed, better, tallies = [], [], [], [], [], []

    def shoot() -> None:
        tallies.append(game.tally(history.position))
        for each in films:
            each.add(follower)

    shoot()
    for number, (move, is_chosen) in enumerate(steps, 1):
        seats.append("-" if history.is_chance else str(history.seat))
        follower.push(move)
        shoot()
        moves.append(_short(history.last_written))
        passes += [number] * history.has_just_passed
        sealed += [number] * (follower.is_sealed and number < len(steps))
        if is_chosen and (advised := next(advice, None)):
            places = map(film.diagram.places.get, game.touches(history.previous, advised))
            better.append([_short(game.notation(history.previous, advised)), film.cells(places)])
    aspect = min(each.aspect for each in films)
    columns = {"moves": "\n".join(moves), "seats": "".join(seats), **film.columns()}
    return columns | _given(
        views=[view.columns() for view in views],
        illegal=film.cells([illegal_place(game, film.diagram, record.illegal_move)]),
        slots=lists.slots.added,
        held=lists.held.added,
        texts=lists.texts.added,
        aspect=aspect != lists.first.aspect and aspect,
        tallies=game.has_tally and [[tally[color] for tally in tallies] for color in game.colors],
        skipped=skipped,
        passesAfter=passes,
        sealed=sealed,
        best=better,
    )


def _given(**columns: Any) -> dict[str, Any]:
    return {key: column for key, column in columns.items() if column}


def _short(text: str) -> str:
    return one_line(text, _LONGEST_TEXT)
