"""Cells, and the pieces on them, where there is no colour."""

from referee.games.scene import BLOCK, CHESSMEN, CROWN, SEED, TILE, Cell, Piece
from referee.text import one_line
from referee.views.clipping import clip
from referee.views.terminal.board.canvas import Box
from referee.views.terminal.board.painter import Painter
from referee.views.terminal.pieces import caption, chessmen

_BRACKETS = {"pit": ("(", ")"), "card": ("[", "]")}


class Letterer(Painter):
    """One colour has X and the chessmen in lower case, and the other O and capitals."""

    def ink(self, owner: str | None) -> str:
        return ""

    def cell(self, cell: Cell, box: Box, is_touched: bool = False, alert: bool = False) -> None:
        if cell.shape in _BRACKETS and box.width > 2:
            opening, closing = _BRACKETS[cell.shape]
            for y in range(box.top, box.bottom - (self.size > 1)):
                self.canvas.write(y, box.left, f"{opening}{'':{box.width - 2}}{closing}")
        self._style = "reverse" if is_touched else ""

    def empty(self, cell: Cell, box: Box, label: str, mark: str) -> None:
        """A cell that belongs to a colour has its letter, in lower case."""
        is_framed = cell.shape in _BRACKETS and box.width > 2
        plain = " " if is_framed else "+" if cell.shape == "point" else "."
        owned = self._letter(cell.tint).lower() if cell.tint in self.shades else plain
        self._write(cell, box, one_line(label) or ("*" if mark else owned))

    def piece(self, piece: Piece, cell: Cell, box: Box, is_touched: bool) -> None:
        letter, text = self._letter(piece.owner), caption(piece)
        if piece.face_down:
            sign = letter * bool(piece.owner) + "?"
        elif piece.kind in CHESSMEN:
            sign = chessmen.LETTERS[piece.kind]
            sign = sign.lower() if letter == "X" else sign
        elif piece.kind in (SEED, TILE) and text:
            sign = (
                letter
                if piece.owner
                else " " * (piece.kind == SEED and len(text) == 1 and box.width > 2)
            )
        elif piece.kind == BLOCK:
            sign = letter * 2 if piece.owner else "#"
        else:
            sign = letter + "^" * (piece.kind == CROWN)
        self._write(cell, box, sign + text)

    def _write(self, cell: Cell, box: Box, text: str) -> None:
        body = self.body(cell, box)
        self.canvas.centre(body, clip(text, body.width), self._style)

    def _letter(self, owner: str | None) -> str:
        if not owner:
            return "@"
        rank = {"black": -1, "white": 1}
        return "X" if owner == min(self.shades, key=lambda c: rank.get(self.shades[c], 0)) else "O"
