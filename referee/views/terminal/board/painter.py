"""Cells, and the pieces on them, in colour."""

from rich.cells import cell_len

from referee.games.scene import BLOCK, CHESSMEN, CROWN, DISC, SEED, TILE, Cell, Piece
from referee.text import one_line
from referee.views.clipping import clip
from referee.views.diagram import NEUTRAL
from referee.views.terminal.board.canvas import Box, Canvas
from referee.views.terminal.board.palette import Palette
from referee.views.terminal.pieces import caption, chessmen, glyph, shapes


class Painter:
    def __init__(
        self, canvas: Canvas, palette: Palette, shades: dict[str, str], size: int, has_gutters: bool
    ) -> None:
        """`size` is the rows of a step. A gutter takes the last row and column of a square."""
        self.canvas, self.palette, self.shades = canvas, palette, shades
        self.size, self.has_gutters = size, has_gutters and size > 1
        self._is_chequered = palette.is_chequered and not has_gutters

    def ink(self, owner: str | None) -> str:
        return self.palette.ink(self.shades.get(owner or "", NEUTRAL))

    def cell(self, cell: Cell, box: Box, is_touched: bool = False, alert: bool = False) -> None:
        canvas, palette, is_dark = self.canvas, self.palette, cell.tint == "dark"
        lit = (palette.touched_dark if is_dark else palette.touched_light) if is_touched else ""
        lit = palette.alert if alert else lit
        body = self.body(cell, box)
        if cell.shape == "point":
            if lit:
                canvas.fill(self._seat(cell, box), lit)
        elif cell.shape == "square" or (cell.shape == "hexagon" and self.size == 1):
            canvas.fill(body, lit or self._tint(cell))
            if body != box:
                canvas.fill(Box(box.top, body.right, box.height, 1), palette.table)
                canvas.write(body.bottom, box.left, "▀" * body.width, lit or self._tint(cell))
                canvas.fill(Box(body.bottom, box.left, 1, box.width), palette.table)
        else:
            canvas.fill(box, lit or (palette.block if cell.shape == "hexagon" else palette.table))
            if box[2:] != (1, 2) or cell.shape != "pit":  # or it would look like a disc
                canvas.stamp(box, self._outline(cell, box), self._tint(cell))

    def empty(self, cell: Cell, box: Box, label: str, mark: str) -> None:
        palette, body = self.palette, self.body(cell, box)
        behind = self._tint(cell) if cell.shape in ("pit", "hexagon") and box.width > 2 else ""
        if mark:
            names = (name for name in (mark, one_line(label)) if name and name != "*")
            name = next((name for name in names if cell_len(name) <= body.width), "*")
            self.canvas.centre(body, name if self.size > 1 or label else "*", palette.mark, behind)
        elif label:
            ink = self.ink("") if cell.shape in ("pit", "card") else palette.dot
            self.canvas.centre(body, clip(one_line(label), body.width), ink, behind)
        elif cell.shape == "point":
            ink = self.ink(cell.tint) if cell.tint in self.shades else palette.dot
            self.canvas.write(*box.centre, "•", ink)
        elif body == box and self._needs_dot(cell, box):
            self.canvas.centre(box, "·", palette.dot)

    def piece(self, piece: Piece, cell: Cell, box: Box, is_touched: bool) -> None:
        canvas, palette, body = self.canvas, self.palette, self.body(cell, box)
        shade, text = self._shade(piece), clip(caption(piece), body.width)
        ink, seat = palette.ink(shade), self._seat(cell, box)
        if ink == canvas.background(*body.centre):  # with few colours, orange is dark yellow
            shade, ink = "red", palette.ink("red")
        if piece.kind == SEED and not piece.face_down:
            self._heap(piece, text, cell, body)
            return
        is_flat = piece.face_down or piece.kind in (TILE, BLOCK)
        if seat.height == 1 and not is_flat:
            text = clip(glyph(piece.kind) + text, body.width)
            if cell.shape == "hexagon" and not piece.alert:  # so that a chain shows as one
                canvas.fill(box, ink)
                is_quiet = text == glyph(DISC) and not is_touched
                ink = palette.tint(shade) if is_quiet else palette.against(shade)
            canvas.centre(body, text, palette.bold(ink) if piece.kind in CHESSMEN else ink)
            return
        if piece.kind == BLOCK and not piece.owner and not piece.face_down:
            shade, ink = "black", palette.block
        if is_flat:
            sprite = self._outline(cell, body) if cell.shape != "point" else shapes.slab(*seat[2:])
            sprite = shapes.slab(*body[2:]) if len(sprite[0].strip()) == 1 else sprite
        elif piece.kind in CHESSMEN:
            sprite = chessmen.sprite(piece.kind, seat.height)
        elif piece.kind == DISC and cell.shape == "hexagon":
            sprite = self._outline(cell, box)
        else:
            sprite = shapes.disc(seat.height)
        canvas.stamp(seat if cell.shape == "point" else body, sprite, ink)
        pen = palette.bold(palette.against(shade))
        if piece.face_down:
            back = tuple("".join("░" if c == "█" else " " for c in row) for row in sprite)
            canvas.stamp(seat if cell.shape == "point" else body, back, palette.against(shade))
        elif piece.kind in CHESSMEN:
            body = Box(seat.bottom - 1, body.left, 1, body.width)
            if seat.height == 2 and piece.kind != "pawn":  # so few dots cannot tell them apart
                text, pen = text or f"{glyph(piece.kind)} ", palette.against(shade)
        elif piece.kind == CROWN:
            text = clip(glyph(CROWN) + (text or " "), body.width)
        if text:
            canvas.centre(body, text, pen, ink)

    def body(self, cell: Cell, box: Box) -> Box:
        if self.has_gutters and cell.shape == "square":
            return Box(box.top, box.left, box.height - 1, box.width - 1)
        return box

    def _seat(self, cell: Cell, box: Box) -> Box:
        """The square that a piece takes."""
        size = self.size - (self.has_gutters and cell.shape in ("square", "point"))
        return self.body(cell, box).middle(size, 2 * size)

    def _needs_dot(self, cell: Cell, box: Box) -> bool:
        """Where neighbours could not be told apart."""
        if cell.shape in ("pit", "card"):
            return box[2:] == (1, 2)
        if cell.shape == "hexagon":
            return self.size == 1
        return self.palette.light == self.palette.dark or (
            self.size == 1 and not self._is_chequered
        )

    def _shade(self, piece: Piece) -> str:
        if piece.owner:
            return self.shades[piece.owner]
        is_paper = piece.kind in (TILE, SEED) and "white" not in self.shades.values()
        return "white" if is_paper else NEUTRAL

    def _tint(self, cell: Cell) -> str:
        palette = self.palette
        if cell.tint in self.shades:
            return palette.tint(self.shades[cell.tint], cell.shape in ("pit", "card"))
        if cell.shape in ("pit", "card"):
            return palette.hole
        if cell.shape == "hexagon" and cell.tint == "dark":
            return palette.table
        return palette.dark if cell.tint == "dark" else palette.light

    def _outline(self, cell: Cell, box: Box) -> tuple[str, ...]:
        if cell.shape == "hexagon":
            return shapes.hexagon(box.height, box.width)
        if cell.shape == "card":
            return shapes.card(box.height, box.width)
        if cell.shape == "pit" and box.width == 2 * box.height:
            return shapes.disc(box.height)
        return shapes.slab(box.height, box.width)

    def _heap(self, piece: Piece, text: str, cell: Cell, body: Box) -> None:
        """The count, and as many seeds as there is room for, from the middle outwards."""
        canvas, palette = self.canvas, self.palette
        left = 1 if piece.count is None else piece.count
        ink = self.ink(piece.owner) if piece.owner else palette.ink("white")
        if cell.shape == "pit":
            canvas.stamp(body, shapes.slab(body.height, body.width), self._tint(cell))
        rows = sorted(
            range(body.top + 1, body.bottom - 1), key=lambda y: abs(y - body.centre[0] - 0.25)
        )
        for y in rows[bool(text) :]:
            seeds = min(left, body.width - 2)
            canvas.centre(Box(y, body.left, 1, body.width), "•" * seeds, ink)
            left -= seeds
        if text or not rows:
            canvas.centre(body, text or "•", palette.bold(ink))
