"""What the left button does on the board. A move's cells are clicked in order, or dragged over."""

from math import dist

import numpy as np

from referee.games.scene import Place, stands_up
from referee.views.diagram import Offer
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array, Ray
from referee.views.window.process.picking import pieces_hit
from referee.views.window.process.pieces import Figure, Pieces
from referee.views.window.process.surface import Marks

LIFT = 0.45
_SLIP = 0.15  # of a cell


class Hand:
    """It serves one picture, and makes one move at most."""

    def __init__(
        self, board: Board, pieces: Pieces, offers: tuple[Offer, ...] = (), color: str | None = None
    ) -> None:
        self.over: Place | None = None
        self.is_dragging = False
        self._board, self._offers, self._color = board, offers, color
        self._on = pieces.tops
        self._held: Figure | None = None
        self._is_second_press = False  # on the same cell
        self._pressed_at: Array | None = None  # until the pointer has left that spot
        self._follow(())
        self._starts = self.targets
        # Tall pieces go unmarked, as on a real board: whoever plays with them knows which can move.
        plain = {place for place, piece in self._on.items() if stands_up(piece.look.shape)}
        self._invited = self._starts - (plain - {o.path[0] for o in offers if len(o.path) == 1})

    @property
    def marks(self) -> Marks:
        over = self.over if self.over in self.targets else None
        if self.path:
            return Marks(self.path[bool(self._held) :], self.targets, over=over)
        invited = self._invited if self._offers else frozenset()
        return Marks(open=invited, over=over if over in invited else None)

    def press(self, ray: Ray) -> tuple[Offer, ...]:
        """The moves that the press means: several, if they have the same path."""
        self.move(ray)
        if self.path and self.over in self.targets:
            return self._step()
        hits = pieces_hit(ray, self._on) if self.over not in self.targets else []
        # A tall piece that cannot move does not shield one behind it that can.
        self.over = next(iter([*(hit for hit in hits if hit in self._starts), *hits]), self.over)
        self._is_second_press = self.path[-1:] == (self.over,)
        if not self._is_second_press:
            self._put_back()
            can_begin = self.over in self.targets or self._can_lift(self.over)
            if can_begin and (chosen := self._step()):
                return chosen
        self.is_dragging, self._pressed_at = bool(self.path), ray.at_height(0)
        return ()

    def move(self, ray: Ray) -> None:
        point = ray.at_height(0)
        self.over = self._board.cell_at(point) if ray.origin[1] > 0 else None
        if not self.is_dragging:
            # A piece is clicked on its body, which is not above its cell.
            pieces = {place: self._on[place] for place in self._on.keys() & self.targets}
            self.over = next(iter(pieces_hit(ray, pieces)), self.over)
        if not self.is_dragging or point is None:
            return
        # A piece taken by its head has another cell behind it, and a mere click is no move there.
        if self._pressed_at is not None and dist(point, self._pressed_at) > _SLIP:
            self._pressed_at = None
        if self._pressed_at is not None:
            self.over, point = self.path[-1], self._board.centre(self.path[-1])
        self._carry(point)

    def release(self, ray: Ray) -> tuple[Offer, ...]:
        """The moves that the drop means. A second click on a cell ends the move there."""
        if not self.is_dragging:
            return ()
        self.move(ray)
        self.is_dragging, is_click = False, self._pressed_at is not None
        if is_click and not self._is_second_press:
            return ()
        if is_click and self.complete:
            return self._finish()
        if not is_click and self.over in self.targets:
            return self._step()
        self._put_back()
        return ()

    def withdraw(self) -> None:
        """Nothing more is on offer. A held piece stays up, until a picture says where it went."""
        self._offers, self._held, self.is_dragging = (), None, False
        self._follow(())

    def _follow(self, path: tuple[Place, ...]) -> None:
        along = [offer for offer in self._offers if offer.path[: len(path)] == path]
        self.path = path  # the cells that have been clicked
        self.complete = tuple(offer for offer in along if offer.path == path)
        self.targets = frozenset(offer.path[len(path)] for offer in along if offer.path != path)

    def _step(self) -> tuple[Offer, ...]:
        assert self.over
        self._follow((*self.path, self.over))
        is_last = self.complete and not self.targets
        if len(self.path) == 1 and not is_last:
            self._held = self._on.get(self.over)
        self._carry(self._board.centre(self.over))
        return self._finish() if is_last else ()

    def _finish(self) -> tuple[Offer, ...]:
        chosen = self.complete
        self.withdraw()
        return chosen

    def _put_back(self) -> None:
        if self._held:
            self._held.go_back()
        self._held = None
        self._follow(())

    def _can_lift(self, place: Place | None) -> bool:
        """Where pieces are moved, even one with nowhere to go comes up, and shows that."""
        is_own = place in self._on and self._on[place].look.owner == self._color
        return is_own and any(offer.origin for offer in self._offers)

    def _carry(self, point: Array) -> None:
        if self._held:
            (x, z), height = self._board.half_size, self._held.rest.place[1] + LIFT
            self._held.carry(np.clip(point, (-x, height, -z), (x, height, z)))
