"""The board's top as a picture: the bare board, then a scene's cells and lines, then the marks.

Each layer is kept until it changes, since the one beneath it is slower to paint.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.games.scene import Cell, Ground, Place, Side
from referee.views.diagram import Diagram
from referee.views.window.process.board import RIM, Board
from referee.views.window.process.camera import Array
from referee.views.window.process.paints import rgb
from referee.views.window.process.textures import MAHOGANY, MATERIALS, figuring, grain, mix

Pixels = NDArray[np.uint8]  # rows of red, green, blue and alpha, from the top row's side

_TEXELS = 96  # across a cell
_MOST_TEXELS = 1500
_BRASS, _WHITE = (214, 178, 104), (255, 255, 255)
_MANY = 40  # open cells, whose dots would drown the pieces unless they were smaller
_YELLOW, _RED, _CREAM, _BLUE = (235, 200, 72), (207, 30, 28), (242, 235, 171), (70, 200, 255)
_GROOVES = {"felt": (8, 40, 24), "wood": (70, 42, 22), "slate": (30, 35, 46)}
_HOLLOWS = {"felt": (0, 22, 10), "wood": (62, 24, 0), "slate": (4, 8, 20)}
_LINES = {"felt": (226, 214, 170), "wood": (52, 30, 16), "slate": (190, 198, 212)}
_OUTWARD: dict[Side, Place] = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


class Marks(NamedTuple):
    chosen: tuple[Place, ...] = ()  # so far, in the move that is being made
    legal: frozenset[Place] = frozenset()  # to go on with it
    open: frozenset[Place] = frozenset()  # to begin one
    over: Place | None = None


class _Patch(NamedTuple):
    """Part of a picture, and how far each texel of it is from some spot."""

    pixels: Pixels
    x: Array
    z: Array

    def coat(self, paint: ArrayLike, share: ArrayLike) -> None:
        self.pixels[..., :3] = mix(self.pixels[..., :3], paint, share)


class Surface:
    def __init__(self, board: Board, ground: Ground) -> None:
        self._board, self.ground = board, ground
        self._figurings: dict[object, Array] = {}  # of cells, which are slow to work out
        self._texels = min(_TEXELS, _MOST_TEXELS / (2 * max(board.half_size)))
        counts = [(half, 2 * round(self._texels * half)) for half in board.half_size]
        self._x, self._z = (((np.arange(n) + 0.5) * 2 / n - 1) * half for half, n in counts)
        self._bare = self._plain = self._marked = self._bare_board()
        self._painted_for: object = None
        self._marked_for: object = None

    def suits(self, board: Board, ground: Ground) -> bool:
        return ground == self.ground and np.array_equal(board.edges, self._board.edges)

    def show(self, diagram: Diagram, board: Board) -> None:
        scene, self._diagram, self._board, self._marked_for = diagram.scene, diagram, board, None
        self._labelled = {cell.place for cell in scene.cells if cell.label}
        lines = [link for link in scene.links if link.kind == "line"]
        state = (board, [(c.id, c.place, c.tint) for c in scene.cells], lines, scene.rims)
        if state == self._painted_for:
            return
        self._painted_for, self._plain = state, self._bare.copy()
        for side in (side for side in _OUTWARD if side in scene.rims):
            self._rim(side, rgb(diagram.shade(scene.rims[side])))
        is_chequered = _is_chequered(diagram)
        for cell in scene.cells:
            if cell.shape != "point":
                self._cell(cell, is_chequered)
        for first, second, _, owner in lines:
            paint, width = (rgb(diagram.shade(owner)), 0.06) if owner else (self._ink, 0.022)
            self._line(diagram.places[first], diagram.places[second], paint, width)
        for cell in scene.cells:
            if cell.shape == "point":
                self._point(cell)
        if is_chequered and self.ground == "felt" and min(self._board.half_size) > 3:
            for corner in self._board.outline(-2, 0):  # a dot, two squares in
                patch = self._patch(self._plain, corner, (0.1, 0.1))
                patch.coat(_GROOVES["felt"], self._inside(np.hypot(patch.x, patch.z) - 0.07))

    def marked(self, marks: Marks) -> Pixels:
        """The same object, for as long as nothing changes."""
        if marks == self._marked_for:
            return self._marked
        self._marked_for, self._marked = marks, self._plain.copy()
        pieces = self._diagram.pieces
        for place in set(self._diagram.touched):
            self._fill(place, _YELLOW, 0.6)
        for place in (place for place in pieces if pieces[place].alert):
            self._fill(place, _RED, 0.6)
        for place in marks.chosen:
            self._fill(place, _BLUE, 0.7)
        for place in marks.legal:
            self._fill(place, _RED, 1 if place == marks.over else 0.86)
        for place in marks.open:
            self._invite(place, place == marks.over, len(marks.open) > _MANY)
        return self._marked

    def is_pale_at(self, spot: Array) -> bool:
        return bool(self._patch(self._plain, spot, (0, 0)).pixels[..., :3].mean() > 118)

    @property
    def _ink(self) -> ArrayLike:
        return _LINES[self.ground]

    def _bare_board(self) -> Pixels:
        x, z = np.meshgrid(self._x, self._z)
        beyond = np.array([a * x + b * z - reach for a, b, reach in self._board.edges])
        outside, edge = beyond.max(axis=0), beyond.argmax(axis=0)
        pixels = np.full((*x.shape, 4), 255, np.uint8)
        field, frame = outside <= 0, outside > 0
        figure = figuring(self.ground, x[field], z[field])
        pixels[field, :3] = mix(*MATERIALS[self.ground]["field"], figure)
        (a, b, _), x, z = self._board.edges[edge[frame]].T, x[frame], z[frame]
        wood = mix(*MAHOGANY, grain(a * z - b * x, a * x + b * z))
        pixels[frame, :3] = mix(wood, _BRASS, self._inside(outside[frame] - 0.036))
        return pixels

    def _cell(self, cell: Cell, is_chequered: bool) -> None:
        patch, beyond = self._around(self._plain, cell)
        # Felt is all of one colour, unless its dark cells mean something.
        is_dark = cell.tint == "dark" and not (is_chequered and self.ground == "felt")
        material = MATERIALS[self.ground]["dark" if is_dark else "light"]
        paint = mix(*material, self._figuring(cell, patch, is_dark))
        if shade := self._diagram.shades.get(cell.tint):
            paint = mix(paint, rgb(shade), 0.25 if cell.shape == "pit" else 0.55)
        if cell.shape == "pit":  # a bowl, whose far wall is in shade and whose near one is lit
            wall = (1 + beyond / 0.34).clip(0, 1) ** 2
            nearness = np.gradient(beyond, axis=0) * self._texels
            paint = mix(paint, _HOLLOWS[self.ground], 0.42 + wall * (0.26 - 0.3 * nearness))
            patch.coat(_WHITE, 0.25 * self._inside(beyond - 0.022))
        patch.coat(paint, self._inside(beyond))
        if cell.shape != "pit" and not (is_chequered and self.ground == "wood"):
            groove = self._ink if cell.shape == "card" else _GROOVES[self.ground]
            patch.coat(groove, self._inside(np.abs(beyond) - 0.016))

    def _figuring(self, cell: Cell, patch: _Patch, is_dark: bool) -> Array:
        centre = self._board.centre(cell.place)
        if (key := (*centre, patch.x.shape, is_dark)) not in self._figurings:
            x, z = patch.x + centre[0], patch.z + centre[2]
            if self.ground == "wood" and cell.shape != "pit":
                # Each is cut from its own place in the plank, and the two woods lie crosswise.
                shift = 7.3 * cell.place[0] + 3.1 * cell.place[1]
                x, z = (x + shift, z + shift) if is_dark else (z + shift, x + shift)
            self._figurings[key] = figuring(self.ground, x, z)
        return self._figurings[key]

    def _point(self, cell: Cell) -> None:
        patch, _ = self._around(self._plain, cell)
        radius = np.hypot(patch.x, patch.z)
        patch.coat(self._ink, self._inside(radius - 0.13))
        if cell.tint != "dark":
            shade = self._diagram.shades.get(cell.tint)
            paint = rgb(shade) if shade else MATERIALS[self.ground]["light"][0]
            patch.coat(paint, self._inside(radius - 0.09))

    def _line(self, first: Place, second: Place, paint: ArrayLike, half_width: float) -> None:
        start, end = self._board.centre(first), self._board.centre(second)
        x, _, z = (end - start) / 2
        patch = self._patch(self._plain, (start + end) / 2, (abs(x), abs(z)))
        along = ((patch.x * x + patch.z * z) / (x * x + z * z or 1)).clip(-1, 1)
        distance = np.hypot(patch.x - along * x, patch.z - along * z)
        patch.coat(paint, self._inside(distance - half_width))

    def _rim(self, side: Side, paint: ArrayLike) -> None:
        """The cells of that side, spread outwards. They are painted over it afterwards."""
        down, across = _OUTWARD[side]
        for cell in _cells_along(side, self._board):
            patch, beyond = self._around(self._plain, cell, RIM + 0.1)
            outward, sideways = patch.x * across + patch.z * down, patch.x * down + patch.z * across
            # How wide a wedge of it: a honeycomb's staggered sides have more edges in the open.
            is_staggered = bool(down) == self._board.has_flat_tops
            slope = 1 if cell.shape != "hexagon" else 0 if is_staggered else 0.577
            wedge = self._inside(slope * np.abs(sideways) - outward)
            patch.coat(paint, wedge * self._inside(beyond - RIM) * (beyond > -0.05))

    def _fill(self, place: Place, paint: ArrayLike, share: float) -> None:
        patch, beyond = self._around(self._marked, self._board.cells[place])
        patch.coat(paint, share * self._inside(beyond + 0.022))
        if self._board.cells[place].shape in ("pit", "hexagon"):  # a piece hides all but its edge
            patch.coat(paint, self._inside(np.abs(beyond - 0.01) - 0.035))

    def _invite(self, place: Place, is_pointed_at: bool, are_many: bool) -> None:
        """A dot, or an outline where a piece or a label would hide that."""
        if place in self._diagram.pieces or place in self._labelled:
            patch, beyond = self._around(self._marked, self._board.cells[place])
            half_width = 0.05 if is_pointed_at else 0.024
            patch.coat(_BLUE, self._inside(np.abs(beyond + 0.02) - half_width))
        else:
            radius = 0.25 if is_pointed_at else 0.055 if are_many else 0.12
            patch = self._patch(self._marked, self._board.centre(place), (radius, radius), 0.02)
            patch.coat(_CREAM, 0.85 * self._inside(np.hypot(patch.x, patch.z) - radius))

    def _around(self, pixels: Pixels, cell: Cell, margin: float = 0.08) -> tuple[_Patch, Array]:
        x, z = self._board.extent(cell)
        patch = self._patch(pixels, self._board.centre(cell.place), (x, z), margin)
        return patch, self._board.beyond(cell, patch.x, patch.z)

    def _patch(
        self, pixels: Pixels, spot: Array, extent: tuple[float, float], margin: float = 0.08
    ) -> _Patch:
        columns, rows = (
            slice(*np.searchsorted(axis, (middle - half - margin, middle + half + margin)))
            for axis, middle, half in zip((self._x, self._z), spot[::2], extent, strict=True)
        )
        x, z = np.meshgrid(self._x[columns] - spot[0], self._z[rows] - spot[2])
        return _Patch(pixels[rows, columns], x, z)

    def _inside(self, beyond: Array) -> Array:
        """1 inside an outline and 0 beyond it, with a soft edge."""
        return np.clip(0.5 - beyond * self._texels, 0, 1)


def _is_chequered(diagram: Diagram) -> bool:
    kinds = {(cell.shape, cell.tint, sum(cell.place) % 2) for cell in diagram.scene.cells}
    return any(kinds == {("square", "light", n), ("square", "dark", 1 - n)} for n in (0, 1))


def _cells_along(side: Side, board: Board) -> list[Cell]:
    """The first or last of the lines that cells make, or one end of each. Cards lie apart."""
    axis, lines = int(board.has_flat_tops), dict[float, list[Cell]]()
    for _, cell in sorted(board.cells.items()):
        if cell.shape != "card":
            lines.setdefault(cell.place[axis], []).append(cell)
    end = 0 if side in ("top", "left") else -1
    if lines and _OUTWARD[side][axis]:
        return lines[sorted(lines)[end]]
    return [line[end] for line in lines.values()]
