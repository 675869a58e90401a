"""Any scene in a terminal, with its coordinates.

`layout` gives each cell a box of characters, at some `Scale`. A `Painter` then draws on a `Canvas`:
first the backdrop, which is kept from one move to the next, and then the pieces and walls.
"""

from collections.abc import Mapping
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment

from referee.games.scene import SEED, Cell, Ground, Place, Scene, Side
from referee.text import one_line
from referee.views.clipping import clip
from referee.views.diagram import Diagram
from referee.views.terminal.board.canvas import Box, Canvas
from referee.views.terminal.board.layout import (
    LARGEST,
    Fixed,
    Scale,
    extent,
    fixed_parts,
    has_gutters,
    layout_of,
    scales,
    text_lines,
)
from referee.views.terminal.board.lettering import Letterer
from referee.views.terminal.board.links import draw_lines, draw_wall
from referee.views.terminal.board.painter import Painter
from referee.views.terminal.board.palette import palette
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line, fit, pad
from referee.views.terminal.styles import FAINT

__all__ = ["LARGEST", "Scale", "best_scale", "board_lines", "cropped", "extent", "scales", "token"]

Marks = Mapping[Place, str]  # where a piece may go, and the name of that move
_NAMES = str(FAINT)


def best_scale(scene: Scene, colors: Colors, width: int, height: int, size: int = LARGEST) -> Scale:
    """The largest that fits. Failing that, the lowest of those that are narrow enough."""
    choices = scales(scene, colors, width, size)
    return min(choices, key=lambda scale: max(extent(scene, scale)[1], height))


def cropped(lines: list[Line], width: int, height: int) -> list[Line]:
    """With a sign of what is cut off."""
    more = Segment("…", FAINT)
    if len(lines) > height:
        lines = [*lines[: height - 1], [more]]
    return [
        line if Segment.get_line_length(line) <= width else [*fit(line, width - 1), more]
        for line in lines
    ]


def token(diagram: Diagram, color: str, colors: Colors) -> Line:
    """One small piece, for a legend."""
    if not diagram.scene.cells:
        return [Segment("  ")]
    canvas, cell, box = Canvas.blank(1, 2), Cell("", (0, 0)), Box(0, 0, 1, 2)
    painter = _painter(canvas, diagram.ground, colors, diagram.shades, 1, False)
    painter.cell(cell, box)
    painter.piece(diagram.token(color), cell, box)
    return canvas.lines()[0]


def board_lines(
    diagram: Diagram, scale: Scale, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    scene, marks = diagram.scene, marks or {}
    if not scene.cells:
        lines = text_lines(scene.text, scale.columns)
        return [[Segment(pad(line, scale.columns))] for line in lines]
    fixed, shades, ground = fixed_parts(scene), diagram.shades, diagram.ground
    layout = layout_of(fixed, scale)
    tints = [cell.tint for cell in scene.cells if cell.shape == "square"]
    gutters = has_gutters(scene) or (
        len(tints) > 3 and "dark" not in tints
    )  # in place of a chequer
    canvas = Canvas(_backdrop(fixed, scale, ground, colors, tuple(shades.items()), gutters).rows)
    painter = _painter(canvas, ground, colors, shades, scale.rows, gutters)
    for cell in sorted(scene.cells, key=lambda cell: cell.shape == "point"):
        box, piece = layout.boxes[cell.id], diagram.pieces.get(cell.place)
        is_touched, alert = cell.place in diagram.touched, bool(piece and piece.alert)
        if is_touched or alert or not colors:
            painter.cell(cell, box, is_touched, alert)
        label = "" if cell.id in layout.labels else cell.label
        if not piece:
            painter.empty(cell, box, label, marks.get(cell.place, ""))
            continue
        painter.piece(piece, cell, box, is_touched or alert)
        if label and piece.kind == SEED and scale.rows > 2:
            canvas.centre(box._replace(height=1), clip(one_line(label), box.width), painter.ink(""))
    for link in scene.links:
        if link.kind == "wall":
            ends = layout.boxes[link.first], layout.boxes[link.second]
            draw_wall(canvas, *ends, painter.ink(link.owner), painter.has_gutters)
    return canvas.lines()


@lru_cache(32)
def _backdrop(
    fixed: Fixed,
    scale: Scale,
    ground: Ground,
    colors: Colors,
    shades: tuple[tuple[str, str], ...],
    gutters: bool,
) -> Canvas:
    layout = layout_of(fixed, scale)
    canvas, boxes = Canvas.blank(layout.height, layout.width), layout.boxes
    painter = _painter(canvas, ground, colors, dict(shades), scale.rows, gutters)
    if layout.table:
        canvas.fill(layout.table, painter.palette.table)
    for cell in fixed.cells:
        painter.cell(cell, boxes[cell.id])
        if room := layout.labels.get(cell.id):
            style = painter.palette.bold(painter.palette.dot) if layout.table else _NAMES
            canvas.centre(room, clip(one_line(cell.label), room.width), style)
    inks = {owner: painter.ink(owner) for owner, _ in shades} | {None: painter.palette.dot}
    draw_lines(canvas, ((boxes[a], boxes[b], inks[owner]) for a, b, _, owner in fixed.lines))
    for side, strips in layout.edges.items():
        _draw_edge(painter, side, strips, dict(fixed.rims).get(side))
    return canvas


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


def _painter(
    canvas: Canvas, ground: Ground, colors: Colors, shades: dict[str, str], size: int, gutters: bool
) -> Painter:
    return (Painter if colors else Letterer)(canvas, palette(ground, colors), shades, size, gutters)
