"""The pieces on show. From one scene to the next, it works out what slides, turns over or goes."""

from dataclasses import dataclass, field
from math import dist, pi, sin
from typing import NamedTuple

import numpy as np

from referee.games.scene import Place
from referee.views.diagram import Diagram
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array
from referee.views.window.process.rig import smooth
from referee.views.window.process.shapes import manner_of

_SLIDE, _DROP, _FLIP, _RIPPLE = 0.4, 0.16, 0.36, 0.06  # seconds
_UNHURRIED = 0.6  # seconds between moves
_UP = np.array([0.0, 1.0, 0.0])


class Pose(NamedTuple):
    place: Array
    size: float = 1
    turned: float = 0  # about a level axis, in half turns: a second face shows at 1


@dataclass
class Figure:
    shape: str
    seat: int
    start: Pose
    end: Pose = field(init=False)
    seconds: float = _DROP
    hop: float = 0
    elapsed: float = 0  # below zero while it waits

    def __post_init__(self) -> None:
        self.end = self.start

    @property
    def pose(self) -> Pose:
        share = smooth(min(max(self.elapsed / self.seconds, 0), 1))
        start, end = self.start, self.end
        return Pose(
            start.place + share * (end.place - start.place) + self.hop * sin(pi * share) * _UP,
            start.size + share * (end.size - start.size),
            start.turned + share * (end.turned - start.turned),
        )

    def go(self, end: Pose, seconds: float, hop: float = 0, after: float = 0) -> None:
        self.start, self.end = self.pose, end
        self.seconds, self.hop, self.elapsed = seconds, hop, -after


class Pieces:
    def __init__(self, board: Board) -> None:
        self.on: dict[Place, Figure] = {}
        self._leaving: list[Figure] = []
        self._board = board
        self._wanted: dict[Place, tuple[str, int]] = {}  # each a shape and a seat
        self._age = _UNHURRIED
        self._haste = 1.0

    @property
    def visible(self) -> list[Figure]:
        return [*self.on.values(), *self._leaving]

    def advance(self, seconds: float) -> None:
        self._age += seconds
        for piece in self.visible:
            piece.elapsed += seconds * (self._haste if self._age < _UNHURRIED else 1)
        self._leaving = [piece for piece in self._leaving if piece.elapsed < piece.seconds]

    def show(self, diagram: Diagram) -> None:
        colors = list(diagram.shades)
        wanted = {at: (p.kind, colors.index(p.owner)) for at, p in diagram.pieces.items()}
        if wanted != self._wanted:  # in a quick game, each move must be over before the next
            self._haste = _UNHURRIED / min(max(self._age, _UNHURRIED / 6), _UNHURRIED)
            self._wanted, self._age = wanted, 0
        placed = [square for square in wanted if square not in self.on]
        lifted = {}
        for square, piece in list(self.on.items()):
            if wanted.get(square) == (piece.shape, piece.seat):
                continue
            if manner_of(piece.shape).has_two_faces and square in wanted:
                piece.seat = wanted[square][1]
                ripple = _RIPPLE * min((dist(square, new) for new in placed), default=0)
                piece.go(self._at_rest(piece, square), _FLIP, 0.55, ripple + _DROP / 2)
            else:
                lifted[square] = self.on.pop(square)
        self._fill(wanted, lifted)
        for piece in lifted.values():
            self._remove(piece, after=_SLIDE / 2)

    def carry(self, square: Place, place: Array) -> None:
        """Its piece is in the person's hand."""
        piece = self.on[square]
        piece.go(Pose(place), 1)
        piece.start = piece.end

    def put(self, origin: Place, target: Place) -> None:
        """At once, ahead of the scene that will confirm it."""
        piece = self.on.pop(origin)
        if taken := self.on.get(target):
            self._remove(taken, after=0)
        self.on[target] = piece
        piece.go(self._at_rest(piece, target), _DROP if origin != target else _SLIDE / 2)

    def _fill(self, wanted: dict[Place, tuple[str, int]], lifted: dict[Place, Figure]) -> None:
        for is_promotion in (False, True):  # a piece changes shape only if none of that shape moved
            for square, (shape, seat) in wanted.items():
                fitting = [
                    origin
                    for origin, piece in lifted.items()
                    if piece.seat == seat
                    and not manner_of(shape).has_two_faces
                    and (is_promotion or piece.shape == shape)
                ]
                if fitting and square not in self.on:
                    origin = min(fitting, key=lambda origin: dist(origin, square))
                    self.on[square] = piece = lifted.pop(origin)
                    piece.shape = shape
                    piece.go(self._at_rest(piece, square), _SLIDE, manner_of(shape).hop)
        for square, (shape, seat) in wanted.items():
            if square not in self.on:
                self.on[square] = piece = Figure(shape, seat, Pose(_UP))
                rest = self._at_rest(piece, square)
                piece.start = piece.end = rest._replace(place=rest.place + 0.7 * _UP)
                piece.go(rest, _DROP)

    def _remove(self, piece: Figure, after: float) -> None:
        piece.go(piece.end._replace(size=0), _DROP, after=after)
        self._leaving.append(piece)

    def _at_rest(self, piece: Figure, square: Place) -> Pose:
        return Pose(
            self._board.centre(square), 1, piece.seat * manner_of(piece.shape).has_two_faces
        )
