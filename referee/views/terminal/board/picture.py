"""A board at one scale. It remembers how each cell looked, since few change between moves."""

from collections.abc import Mapping
from functools import lru_cache

from rich.cells import cell_len

from referee.games.scene import SEED, Ground, Piece, Place, Side
from referee.text import one_line
from referee.views.clipping import clip
from referee.views.diagram import Diagram
from referee.views.terminal.board.canvas import Box, Canvas, Patch
from referee.views.terminal.board.layout import Fixed, Scale, layout_of
from referee.views.terminal.board.lettering import Letterer
from referee.views.terminal.board.links import draw_lines, draw_wall
from referee.views.terminal.board.painter import Painter
from referee.views.terminal.board.palette import palette
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line
from referee.views.terminal.styles import FAINT

_NAMES = str(FAINT)


class Picture:
    def __init__(
        self,
        fixed: Fixed,
        scale: Scale,
        ground: Ground,
        colors: Colors,
        shades: tuple[tuple[str, str], ...],
        has_gutters: bool,
    ) -> None:
        self._layout = layout = layout_of(fixed, scale)
        self._cells = sorted(fixed.cells, key=lambda cell: cell.shape == "point")  # those on top
        self._backdrop = Canvas.blank(layout.height, layout.width)
        tints = [cell.tint for cell in fixed.cells if cell.shape == "square"]
        has_gutters |= len(tints) > 3 and "dark" not in tints  # in place of a chequer
        self._painter = (Painter if colors else Letterer)(
            self._backdrop, palette(ground, colors), dict(shades), scale.rows, has_gutters
        )
        self._patch = lru_cache(16 * len(fixed.cells))(self._paint_cell)
        self._paint_backdrop(fixed)

    def lines(self, diagram: Diagram, marks: Mapping[Place, str]) -> list[Line]:
        pieces, touched, boxes = diagram.pieces, diagram.touched, self._layout.boxes
        patches = [
            self._patch(n, pieces.get(cell.place), cell.place in touched, marks.get(cell.place, ""))
            for n, cell in enumerate(self._cells)
        ]
        canvas, painter = self._backdrop.patched(patches), self._painter
        for first, second, kind, owner in diagram.scene.links:
            if kind == "wall":
                ink = painter.ink(owner)
                draw_wall(canvas, boxes[first], boxes[second], ink, painter.has_gutters)
        return canvas.lines()

    def _paint_cell(self, number: int, piece: Piece | None, is_touched: bool, mark: str) -> Patch:
        painter, cell = self._painter, self._cells[number]
        painter.canvas = canvas = Canvas(self._backdrop.rows)
        box, alert = self._layout.boxes[cell.id], bool(piece and piece.alert)
        label = "" if cell.id in self._layout.labels else cell.label
        if is_touched or alert or not painter.palette.colors:
            painter.cell(cell, box, is_touched, alert)
        if piece:
            painter.piece(piece, cell, box, is_touched)
        else:
            painter.empty(cell, box, label, mark)
        if label and piece and piece.kind == SEED and box.height > 2:
            canvas.centre(box._replace(height=1), clip(one_line(label), box.width), painter.ink(""))
        return canvas.changes(self._backdrop, box)

    def _paint_backdrop(self, fixed: Fixed) -> None:
        canvas, layout, painter = self._backdrop, self._layout, self._painter
        boxes, dot = layout.boxes, painter.palette.dot
        if layout.table:
            canvas.fill(layout.table, painter.palette.table)
        for cell in self._cells:
            painter.cell(cell, boxes[cell.id])
            if room := layout.labels.get(cell.id):
                style = painter.palette.bold(dot) if layout.table else _NAMES
                canvas.centre(room, clip(one_line(cell.label), room.width), style)
        inks = {owner: painter.ink(owner) for owner in painter.shades} | {None: dot}
        draw_lines(canvas, ((boxes[a], boxes[b], inks[owner]) for a, b, _, owner in fixed.lines))
        for side, strips in layout.edges.items():
            _draw_edge(painter, side, strips, dict(fixed.rims).get(side))


def _draw_edge(
    painter: Painter, side: Side, strips: list[tuple[Box, str]], owner: str | None
) -> None:
    """Names are written on the rim, to save a row."""
    canvas, palette, style = painter.canvas, painter.palette, _NAMES
    is_bare = not any(name for _, name in strips)
    for box, name in strips:
        if owner and palette.colors and is_bare:
            stripe = {
                "top": "▄" * box.width,
                "bottom": "▀" * box.width,
                "left": " █",
                "right": "█ ",
            }
            canvas.stamp(box, (stripe[side],), painter.ink(owner))
        elif owner and palette.colors:
            canvas.fill(box, palette.tint(painter.shades[owner]))
            style = palette.ink("white")
        if side in ("top", "bottom"):
            canvas.centre(box, clip(name, box.width), style)
        else:
            x = box.right - 1 - cell_len(name) if side == "left" else box.left + 1
            canvas.write(box.top, x, name, style)
