"""The pieces on show. From one scene to the next, it works out what slides, turns over or goes."""

from collections.abc import Sequence
from math import dist, pi, sin

import numpy as np

from referee.games.scene import DISC, SEED, Place
from referee.views.diagram import Diagram
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array
from referee.views.window.process.layout import Look, Pose, Slot, layout_of
from referee.views.window.process.rig import smooth
from referee.views.window.process.shapes import WALL, manner_of

_SLIDE, _DROP, _FLIP, _RIPPLE = 0.4, 0.16, 0.36, 0.06  # seconds
_UNHURRIED = 0.6  # seconds between moves
_UP = np.array([0.0, 1.0, 0.0])


class Figure:
    """A new one drops into its place."""

    def __init__(self, look: Look, rest: Pose) -> None:
        self.look, self.rest = look, rest
        self.former_paint = look.lower  # it is underneath, while the figure turns over
        self.is_held = False
        self.start, self.end = rest._replace(place=rest.place + 0.7 * _UP), rest
        self.seconds, self.hop = _DROP, 0.0
        self.elapsed = 0.0  # below zero while it waits
        self.via: Sequence[Array] = ()

    @property
    def pose(self) -> Pose:
        if self.elapsed >= self.seconds:
            return self.end
        share, start, end = smooth(max(self.elapsed / self.seconds, 0)), self.start, self.end
        stops = [start.place, *self.via, end.place]
        leg, along = divmod(min(share, 1 - 1e-9) * (len(stops) - 1), 1)
        here, there = stops[int(leg) : int(leg) + 2]
        return Pose(
            here + along * (there - here) + self.hop * sin(pi * along) * _UP,
            start.size + share * (end.size - start.size),
            start.turned + share * (end.turned - start.turned),
        )

    def go(self, end: Pose, seconds: float, hop: float = 0, after: float = 0) -> None:
        self.start, self.end, self.via = self.pose, end, ()
        self.seconds, self.hop, self.elapsed, self.is_held = seconds, hop, -after, False

    def carry(self, place: Array) -> None:
        self.go(self.rest._replace(place=place), _DROP)
        self.start, self.is_held = self.end, True

    def go_back(self) -> None:
        self.go(self.rest, _SLIDE / 2)

    def slide(self, look: Look, rest: Pose, via: Sequence[Array], after: float) -> None:
        self.look, self.rest = look, rest
        if self.is_held:
            self.go(rest, _DROP)
        else:
            hop = 0.5 if via else manner_of(look.shape).hop
            self.go(rest, _SLIDE * (1 + len(via)) ** 0.5, hop, after)
            self.via = via

    def turn_over(self, look: Look, rest: Pose, after: float) -> None:
        self.former_paint, self.look, self.rest = self.look.upper, look, rest
        self.go(rest, _FLIP, 0.55, after)
        self.start = self.start._replace(turned=1 - self.start.turned)


class Pieces:
    def __init__(self) -> None:
        self.on: dict[Slot, Figure] = {}
        self._leaving: list[Figure] = []
        self._touched: tuple[Place, ...] = ()
        self._age = _UNHURRIED
        self._haste = 1.0

    @property
    def visible(self) -> list[Figure]:
        return [*self.on.values(), *self._leaving]

    @property
    def tops(self) -> dict[Place, Figure]:
        """The uppermost on each cell."""
        return {place: self.on[place, number] for place, number in sorted(self.on) if number >= 0}

    def advance(self, seconds: float) -> None:
        self._age += seconds
        for piece in self.visible:
            piece.elapsed += seconds * (self._haste if self._age < _UNHURRIED else 1)
        self._leaving = [piece for piece in self._leaving if piece.elapsed < piece.seconds]

    def show(self, diagram: Diagram, board: Board) -> None:
        wanted, path = layout_of(diagram, board), diagram.touched
        was_by_hand = any(piece.is_held for piece in self.on.values())
        placed = [place for place, number in wanted if (place, number) not in self.on]
        lifted = {
            slot: self.on.pop(slot)
            for slot, piece in list(self.on.items())
            if slot not in wanted or wanted[slot][0] != piece.look
        }
        for slot, piece in self.on.items():
            rest = wanted[slot][1]
            if piece.is_held or rest.size != piece.rest.size or any(rest.place != piece.rest.place):
                piece.rest = rest
                piece.go_back()
        unfilled = {slot: wanted[slot] for slot in wanted if slot not in self.on}
        if lifted or unfilled:  # in a quick game, each move must be over before the next
            self._haste = _UNHURRIED / min(max(self._age, _UNHURRIED / 6), _UNHURRIED)
            self._age = 0
        # Where moves only place discs, one that has changed hands was not taken by another.
        if path[1:] or self._touched[1:]:
            self._slide(unfilled, lifted, path, board)
        self._turn_over(unfilled, lifted, placed)
        self._slide(unfilled, lifted, path, board)
        self.on |= {slot: Figure(*unfilled[slot]) for slot in unfilled}
        for piece in lifted.values():
            piece.go(piece.end._replace(size=0), _DROP, after=0 if was_by_hand else _SLIDE / 2)
        self._leaving += lifted.values()
        self._touched = path

    def _turn_over(
        self,
        unfilled: dict[Slot, tuple[Look, Pose]],
        lifted: dict[Slot, Figure],
        placed: list[Place],
    ) -> None:
        for slot in unfilled.keys() & lifted.keys():
            before, after = lifted[slot].look, unfilled[slot][0]
            if before.shape == after.shape == DISC and before.owner != after.owner:
                ripple = _RIPPLE * min((dist(slot[0], new) for new in placed), default=0)
                self.on[slot] = lifted.pop(slot)
                self.on[slot].turn_over(*unfilled.pop(slot), ripple + _DROP / 2)

    def _slide(
        self,
        unfilled: dict[Slot, tuple[Look, Pose]],
        lifted: dict[Slot, Figure],
        path: tuple[Place, ...],
        board: Board,
    ) -> None:
        """To each slot, the nearest piece that fits. It changes shape only as a last resort."""
        for may_change in (False, True):
            for slot in sorted(unfilled, key=lambda slot: (slot[0],) != path[-1:]):
                look = unfilled[slot][0]
                fitting = [at for at in lifted if _may_become(lifted[at].look, look, may_change)]
                if fitting:
                    origin = min(fitting, key=lambda at: (dist(at[0], slot[0]), -at[1]))
                    is_seed = look.shape == SEED
                    is_the_move = (origin[0], slot[0]) == path[:1] + path[-1:] and not is_seed
                    via = [board.centre(place) for place in path[1:-1] if is_the_move]
                    after = min(_RIPPLE * dist(origin[0], slot[0]), _SLIDE) * is_seed
                    self.on[slot] = lifted.pop(origin)
                    self.on[slot].slide(*unfilled.pop(slot), via, after)


def _may_become(before: Look, after: Look, may_change: bool) -> bool:
    if WALL in (before.shape, after.shape):
        return False
    if SEED in (before.shape, after.shape):  # they change hands as they are sown
        return before.shape == after.shape
    is_alike = (before.shape, before.text) == (after.shape, after.text)
    return before.owner == after.owner and (is_alike or may_change)
