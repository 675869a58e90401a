"""What the left button does on the board: a click places a piece, and a drag moves one."""

from math import dist

from referee.games.scene import Place
from referee.views.diagram import Offer
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array, Ray
from referee.views.window.process.picking import pieces_hit
from referee.views.window.process.pieces import Pieces

LIFT = 0.45
_SLIP = 0.15  # of a square


class Hand:
    def __init__(self, board: Board, pieces: Pieces) -> None:
        self.offers: tuple[Offer, ...] = ()
        self.held: Place | None = None
        self.over: Place | None = None
        self.is_dragging = False
        self._was_held = False  # before this press
        self._seat: int | None = None
        self._pressed_at: Array | None = None  # until the pointer has left that spot
        self._board = board
        self._pieces = pieces

    @property
    def targets(self) -> set[Place]:
        """Where the held piece may go; with none, where a new one may be placed."""
        return {offer.target for offer in self.offers if offer.origin == self.held}

    def offer(self, offers: tuple[Offer, ...], seat: int | None) -> None:
        if self.held:
            self._pieces.put(self.held, self.held)
        self.offers, self.held, self.is_dragging, self._seat = offers, None, False, seat

    def press(self, ray: Ray) -> list[Offer]:
        """The moves that the press means."""
        self.move(ray)
        if self.over in self.targets:
            return self._put_down()
        on, movable = self._pieces.on, {offer.origin for offer in self.offers if offer.origin}
        hits = pieces_hit(ray, self._board, {square: on[square].shape for square in on})
        # A tall piece that cannot move does not shield one behind it that can.
        square = next(iter([*(hit for hit in hits if hit in movable), *hits]), self.over)
        self._was_held = square == self.held
        self._put_down()
        if movable and square in on and on[square].seat == self._seat:
            self.held, self.is_dragging, self._pressed_at = square, True, ray.at_height(0)
            self.move(ray)
        return []

    def move(self, ray: Ray) -> None:
        point = ray.at_height(0)
        self.over = self._board.square_at(point) if ray.origin[1] > 0 else None
        if self.held and not self.is_dragging:
            # A piece that can be taken is clicked on its body, which is not above its square.
            on = self._pieces.on
            prey = {square: on[square].shape for square in self.targets if square in on}
            self.over = next(iter(pieces_hit(ray, self._board, prey)), self.over)
        if not (self.held and self.is_dragging) or point is None:
            return
        # A piece taken by its head has another square behind it, and a mere click is no move there.
        if self._pressed_at is not None and dist(point, self._pressed_at) > _SLIP:
            self._pressed_at = None
        if self._pressed_at is not None:
            self.over, point = self.held, self._board.centre(self.held)
        x, z = self._board.half_size
        self._pieces.carry(self.held, point.clip((-x, LIFT, -z), (x, LIFT, z)))

    def release(self, ray: Ray) -> list[Offer]:
        """The moves that the drop means. After a mere click, the piece stays up for another."""
        if not self.is_dragging:
            return []
        self.move(ray)
        self.is_dragging = False
        return [] if self._pressed_at is not None and not self._was_held else self._put_down()

    def _put_down(self) -> list[Offer]:
        """Gives several moves for a promotion, and none if it is illegal."""
        chosen = [o for o in self.offers if (o.origin, o.target) == (self.held, self.over)]
        if self.held:
            self._pieces.put(self.held, chosen[0].target if chosen else self.held)
        self.held = None
        return chosen
