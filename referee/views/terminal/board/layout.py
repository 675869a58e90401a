"""How large a scene is drawn, and where each cell and name goes."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from rich.cells import cell_len

from referee.games.scene import SEED, TILE, Cell, CellId, Link, Scene, Side, stands_up
from referee.text import one_line, printable
from referee.views.terminal.board.canvas import Box
from referee.views.terminal.console import Colors
from referee.views.terminal.pieces import caption

LARGEST = 5
_WIDEST_STEP = 12
_PARAGRAPH_WIDTHS = (60, 40, 28, 18)


class Scale(NamedTuple):
    """The characters that one step takes. Twice as many columns as rows make it square."""

    rows: int
    columns: int


class Fixed(NamedTuple):
    """The parts of a scene that seldom change, as a key for what is kept between moves."""

    cells: tuple[Cell, ...]
    lines: tuple[Link, ...]
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    rims: tuple[tuple[Side, str], ...]
    has_sides: bool


class Layout(NamedTuple):
    width: int
    height: int
    boxes: dict[CellId, Box]
    table: Box | None  # under cells that do not cover the ground themselves
    labels: dict[CellId, Box]  # of those that lie outside their cells
    edges: dict[Side, list[tuple[Box, str]]]  # strips around the board, and the name on each


def readable_scale(scene: Scene, colors: Colors) -> Scale:
    """The smallest that does a scene justice. Where that is text, its one step is all of it."""
    if scene.cells:
        size = _least_size(scene, colors)
        return Scale(size, max(2 * size, _least_step(scene)))
    lines = text_lines(scene.text, _PARAGRAPH_WIDTHS[0])
    return Scale(len(lines), max(1, *map(cell_len, lines)))


def scales(scene: Scene, colors: Colors, width: int, size: int = LARGEST) -> list[Scale]:
    """Those that fit the width, largest first. If none does, one that cuts what the cells say.

    They go above `size` only for a scene that would be hard to read at that.
    """
    readable, cut = readable_scale(scene, colors), []
    if scene.cells:
        most, step = max(size if colors else 1, readable.rows), _least_step(scene)
        heights = range(min(most, LARGEST - stands_up(scene.token)), 0, -1)
        whole = [Scale(rows, max(2 * rows, step)) for rows in heights]
        cut = [Scale(1, columns) for columns in range(step - 2, 0, -2)]
    else:
        widths = [] if "\n" in scene.text.strip() else _PARAGRAPH_WIDTHS
        narrower = [w for w in widths if w < readable.columns]
        whole = [readable, *(Scale(len(text_lines(scene.text, w)), w) for w in narrower)]
    fitting = [scale for scale in whole + cut if extent(scene, scale)[0] <= width]
    return [scale for scale in fitting if scale in whole] or fitting[:1] or (whole + cut)[-1:]


def text_lines(text: str, width: int) -> list[str]:
    """Several lines are a picture, and stay as they are. One line is wrapped."""
    lines = printable(text[:100_000]).expandtabs().strip("\n").rstrip().split("\n")
    return lines if lines[1:] else textwrap.wrap(lines[0][:4000], width) or [""]


def has_gutters(scene: Scene) -> bool:
    """Whether walls, or diagonal lines between neighbours, need room between the pieces."""
    places = {cell.id: cell.place for cell in scene.cells} if scene.links else {}
    return any(
        link.kind == "wall" or 1 < dist(places[link.first], places[link.second]) < 2
        for link in scene.links
    )


def _least_size(scene: Scene, colors: Colors) -> int:
    shapes = {cell.shape for cell in scene.cells}
    has_faces = "card" in shapes or any(piece.kind == SEED for piece in scene.pieces)
    if colors and has_faces:
        return 3
    # Points on one kind of row, and any cell on the other, would share a line of the screen.
    between = "point" in shapes and len({c.place[0] % 1 for c in scene.cells if c.height == 1}) > 1
    return 2 if between or has_gutters(scene) or (colors and "point" in shapes) else 1


def _least_step(scene: Scene) -> int:
    """Columns enough for what is written in a cell. It is even, for the half steps."""
    framed = {cell.id for cell in scene.cells if cell.shape in ("pit", "card")}
    widths = [cell_len(name) + 1 for name in scene.columns]
    labels = [cell_len(cell.label) for cell in scene.cells if cell.label]
    widths += [width + (len(labels) > 2) for width in labels]  # many would run together
    for piece in scene.pieces:
        if piece.text or piece.count is not None:
            is_bare = piece.kind == TILE and piece.cell not in framed
            digits = 2 if piece.kind == SEED else 0  # so that it does not grow at ten
            widths.append(max(cell_len(caption(piece)), digits) + 2 - is_bare)
    most = min(max([2, *widths]), _WIDEST_STEP)
    return most + most % 2


def fixed_parts(scene: Scene) -> Fixed:
    lines = tuple(link for link in scene.links if link.kind == "line")
    names, rims = (tuple(scene.columns), tuple(scene.rows)), tuple(scene.rims.items())
    return Fixed(tuple(scene.cells), lines, *names, rims, scene.has_sides)


def extent(scene: Scene, scale: Scale) -> tuple[int, int]:
    """Width and height."""
    return layout_of(fixed_parts(scene), scale)[:2] if scene.cells else (scale.columns, scale.rows)


@lru_cache(64)
def layout_of(fixed: Fixed, scale: Scale) -> Layout:
    """It is laid out around the origin, and then moved into view."""
    cells, columns, rows, rims = fixed.cells, fixed.columns, fixed.rows, dict(fixed.rims)
    boxes = {cell.id: _box(cell, scale) for cell in cells}
    labels, table = _outer_labels(cells, boxes), None
    if any(cell.shape not in ("square", "hexagon") for cell in cells):
        top, left, height, width = _around([*boxes.values(), *labels.values()])
        table = Box(top, left - 1, height, width + 2)
    whole = table or _around([*boxes.values(), *labels.values()])
    is_ragged = not table and any(cell.shape == "hexagon" for cell in cells)
    edges: dict[Side, list[tuple[Box, str]]] = {}
    side: Side
    for side in ("top", "bottom"):
        is_named = side == ("bottom" if fixed.has_sides else "top") or is_ragged
        if side in rims or (columns and is_named):
            y = whole.top - 1 if side == "top" else whole.bottom
            edges[side] = _strips_across(cells, boxes, columns if is_named else (), side, y)
    for side in ("left", "right"):
        is_named = side == "left" or (is_ragged and side in rims)
        if side in rims or (rows and is_named):
            outline = list(boxes.values()) if is_ragged else [whole]
            edges[side] = _strips_down(cells, boxes, rows if is_named else (), side, outline)
    frame = _around([whole, *(box for strips in edges.values() for box, _ in strips)])

    def moved(box: Box) -> Box:
        return box._replace(top=box.top - frame.top, left=box.left - frame.left)

    return Layout(
        frame.width,
        frame.height,
        {cell: moved(box) for cell, box in boxes.items()},
        table and moved(table),
        {cell: moved(box) for cell, box in labels.items()},
        {side: [(moved(box), name) for box, name in strips] for side, strips in edges.items()},
    )


def _box(cell: Cell, scale: Scale) -> Box:
    top = (cell.place[0] - (cell.height - 1) / 2) * scale.rows // 1
    left = cell.place[1] * scale.columns
    return Box(int(top), int(left), cell.height * scale.rows, scale.columns)


def _around(boxes: Iterable[Box]) -> Box:
    tops, lefts, bottoms, rights = zip(*((*b[:2], b.bottom, b.right) for b in boxes), strict=True)
    return Box(min(tops), min(lefts), max(bottoms) - min(tops), max(rights) - min(lefts))


def _outer_labels(cells: Sequence[Cell], boxes: dict[CellId, Box]) -> dict[CellId, Box]:
    """Above or below their cells, for each shape whose labels all find room there."""
    labelled = [cell for cell in cells if cell.label]
    if not labelled:
        return {}
    taken = {(y, x) for b in boxes.values() for y in range(b.top, b.bottom) for x in _span(b)}
    middle, found, crowded = _around(boxes.values()).centre[0], {}, set()
    for cell in labelled:
        box = boxes[cell.id]
        rows = (box.top - 1, box.bottom) if box.centre[0] <= middle else (box.bottom, box.top - 1)
        free = [y for y in rows if taken.isdisjoint((y, x) for x in _span(box))]
        if free:
            found[cell] = box._replace(top=free[0], height=1)
            taken.update((free[0], x) for x in _span(box))
        else:
            crowded.add(cell.shape)
    return {cell.id: box for cell, box in found.items() if cell.shape not in crowded}


def _span(box: Box) -> range:
    return range(box.left, box.right)


def _strips_across(
    cells: Sequence[Cell], boxes: dict[CellId, Box], names: Sequence[str], side: Side, y: int
) -> list[tuple[Box, str]]:
    """Names go by the cells of the nearest row. If those are too few, they go by every column."""
    nearest = (min if side == "top" else max)(cell.place[0] for cell in cells)
    lefts = sorted({boxes[cell.id].left for cell in cells if cell.place[0] == nearest})
    if len(lefts) < len(names):
        lefts = sorted({box.left for box in boxes.values()})
    step = boxes[cells[0].id].width
    named = [(Box(y, x, 1, step), one_line(name)) for x, name in zip(lefts, names, strict=False)]
    return [(Box(y, lefts[0], 1, lefts[-1] + step - lefts[0]), ""), *named]


def _strips_down(
    cells: Sequence[Cell],
    boxes: dict[CellId, Box],
    names: Sequence[str],
    side: Side,
    outline: list[Box],
) -> list[tuple[Box, str]]:
    """One for each line of the screen, so that they follow a slanting edge."""
    lines = {cell.place[0]: boxes[cell.id].centre[0] for cell in cells}
    first = min(lines)
    rows = sorted(row for row in lines if len(lines) == len(names) or not (row - first) % 1)
    named = {lines[row]: one_line(name, 12) for row, name in zip(rows, names, strict=False)}
    width, whole, strips = 1 + max([1, *map(cell_len, named.values())]), _around(outline), []
    for y in range(whole.top, whole.bottom):
        if level := [box for box in outline if box.top <= y < box.bottom]:
            edge = _around(level)
            x = edge.left - width if side == "left" else edge.right
            strips.append((Box(y, x, 1, width), named.get(y, "")))
    return strips
