"""Where a scene's cells, labels, names and rims lie on a page.

Lengths are in widths of a cell, from the top left corner of all that is drawn.
"""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin, sqrt
from typing import NamedTuple

from referee.games.scene import Cell, Place, Side

_NESTLED = sqrt(3) / 2  # from one row of hexagons to the next
_LABEL, _RIM = 0.36, 0.16  # the room that each takes
_WAYS: dict[Side, int] = {"right": 0, "bottom": 90, "left": 180, "top": 270}


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, degrees: float, length: float) -> "Point":
        angle = radians(degrees)
        return Point(self.x + length * cos(angle), self.y + length * sin(angle))


class Layout:
    def __init__(self, cells: Sequence[Cell], has_rims: bool) -> None:
        self.cells = sorted(cells, key=lambda cell: cell.place)
        self.honeycomb = _honeycomb(cells)
        self.label_sides = _label_sides(cells)
        across, down = (_NESTLED if self.honeycomb == way else 1 for way in ("columns", "rows"))
        centres = {c.place: Point(c.place[1] * across, c.place[0] * down) for c in cells}
        xs, ys = list[float](), list[float]()
        for cell in cells:
            (x, y), side = centres[cell.place], self.label_sides.get(cell.place)
            wide, tall = 0.5 / across + _RIM * has_rims, cell.height / 2 / down + _RIM * has_rims
            xs += x - wide, x + wide
            ys += y - tall - _LABEL * (side == "top"), y + tall + _LABEL * (side == "bottom")
        left, top = min(xs), min(ys)
        self.width, self.height = max(xs) - left, max(ys) - top
        self.centres = {place: Point(x - left, y - top) for place, (x, y) in centres.items()}

    def column_names(self, names: Sequence[str], side: Side) -> Iterator[tuple[str, Point]]:
        """Each with the place on the board's edge at which it stands."""
        rows = self._lines(0)
        cells = rows[-1] if side == "bottom" and len(rows[-1]) == len(rows[0]) else rows[0]
        if len(cells) < len(names):  # the top row has gaps
            cells = [column[0] for column in self._lines(1)]
        lean = 0.0
        if self.honeycomb == "rows":  # a name goes on from its column, which leans
            outer, inner = (rows[0], rows[1]) if side == "top" else (rows[-1], rows[-2])
            lean = 0.75 * (outer[0].place[1] - inner[0].place[1]) * (len(outer) == len(inner))
        for name, cell in zip(names, cells, strict=False):
            x = self.centres[cell.place].x + lean
            yield name, Point(x, self.height if side == "bottom" else 0)

    def row_names(self, names: Sequence[str]) -> Iterator[tuple[str, Point]]:
        is_in_columns = self.honeycomb == "columns"  # where a row zigzags
        cells = self._lines(1)[0] if is_in_columns else [row[0] for row in self._lines(0)]
        if len(cells) != len(names) and not is_in_columns:  # half steps then make no row
            cells = [cell for cell in cells if not (cell.place[0] - cells[0].place[0]) % 1]
        for name, cell in zip(names, cells, strict=False):
            x, y = self.centres[cell.place]
            yield name, Point(max(x - 0.5 - _RIM, 0) if self.honeycomb == "rows" else 0, y)

    def rim(self, side: Side) -> Iterator[tuple[Point, Point]]:
        """The edges along one side of the board."""
        if self.honeycomb:
            yield from (edge for its_side, edge in self._outer_edges() if its_side == side)
            return
        cells = [cell for cell in self.cells if cell.shape != "card"] or self.cells
        xs = [self.centres[c.place].x + way / 2 for c in cells for way in (-1, 1)]
        ys = [self.centres[c.place].y + way * c.height / 2 for c in cells for way in (-1, 1)]
        if side in ("top", "bottom"):
            y = min(ys) - _RIM / 2 if side == "top" else max(ys) + _RIM / 2
            yield Point(min(xs) + _RIM / 2, y), Point(max(xs) - _RIM / 2, y)
        else:
            x = min(xs) - _RIM / 2 if side == "left" else max(xs) + _RIM / 2
            yield Point(x, min(ys) + _RIM / 2), Point(x, max(ys) - _RIM / 2)

    def _outer_edges(self) -> Iterator[tuple[Side, tuple[Point, Point]]]:
        """Those that face out of the first and last line are its side's, and the rest the ends'."""
        is_in_rows = self.honeycomb == "rows"
        lines = self._lines(0 if is_in_rows else 1)
        sides: list[Side] = ["top", "bottom", "left", "right"]
        first, last, start, end = sides if is_in_rows else sides[2:] + sides[:2]
        taken = {(round(x, 1), round(y, 1)) for x, y in self.centres.values()}
        for line in lines:
            outer = [first] * (line is lines[0]) + [last] * (line is lines[-1])
            for cell in line:
                centre = self.centres[cell.place]
                ends = [start] * (cell is line[0]) + [end] * (cell is line[-1])
                for way in range(0 if is_in_rows else 30, 360, 60):
                    faced = [s for s in outer + ends if cos(radians(way - _WAYS[s])) > 0.1]
                    x, y = centre.moved(way, 1)
                    if faced and (round(x, 1), round(y, 1)) not in taken:
                        middle = centre.moved(way, 0.5 + _RIM / 3)
                        yield faced[0], (middle.moved(way - 90, 0.29), middle.moved(way + 90, 0.29))

    def _lines(self, axis: int) -> list[list[Cell]]:
        """The rows, or with 1 the columns. A tall cell is in none."""
        lines: dict[float, list[Cell]] = {}
        for cell in [cell for cell in self.cells if cell.height == 1] or self.cells:
            lines.setdefault(cell.place[axis], []).append(cell)
        return [lines[step] for step in sorted(lines)]


def _honeycomb(cells: Sequence[Cell]) -> str:
    """Whether the cells are hexagons that nestle in "rows", or in "columns"."""
    if any(cell.shape not in ("hexagon", "point") for cell in cells):
        return ""
    places = [cell.place for cell in cells if cell.shape == "hexagon"]
    for name, axis in ("rows", 0), ("columns", 1):
        lines = {place[axis] for place in places}
        shifts = {(place[1 - axis] + place[axis] / 2) % 1 for place in places}
        if len(lines) > 1 and len(shifts) == len({line % 1 for line in lines}) == 1:
            return name
    return ""


def _label_sides(cells: Sequence[Cell]) -> dict[Place, Side]:
    """Labels stand outside their cells, if there is room for all of them."""

    def quarters(cell: Cell, downs: Sequence[float]) -> set[Place]:
        row, column = cell.place
        return {(row + down, column + across) for down in downs for across in (-0.25, 0.25)}

    taken = set[Place]()
    for cell in cells:
        taken |= quarters(cell, [n / 2 + 0.25 for n in range(-cell.height, cell.height)])
    sides: dict[Place, Side] = {}
    for cell in filter(lambda cell: cell.label, cells):
        below, above = (quarters(cell, [way * (cell.height / 2 + 0.25)]) for way in (1, -1))
        if below & taken and above & taken:
            return {}
        sides[cell.place] = "top" if below & taken else "bottom"
        taken |= above if below & taken else below
    return sides
