"""Where the cells are, and the shape of the board under them."""

from collections.abc import Hashable
from math import pi

import numpy as np

from referee.games.scene import Cell, Place, Scene
from referee.views.window.process.camera import Array
from referee.views.window.process.meshes import Mesh, skin

FRAME = 0.55  # the width of the border
THICKNESS = 0.32
RIM = 0.22
SLATE = (6.4, 3.8)  # the width and depth of a board that has text in place of cells

# Half the width and depth of each shape, and the radius of its corners.
_BOXES = {"square": (0.5, 0.5, 0), "pit": (0.48, 0.48, 0.48), "card": (0.4, 0.5, 0.07)}
_HEXAGON = np.array([(0, 4), (3, 2), (3, -2), (0, -4), (-3, -2), (-3, 2)]) / 6  # in places
_HONEYCOMB = 0.75**0.5  # between the rows of regular hexagons


def plan_of(scene: Scene) -> Hashable:
    """Scenes with the same plan have the same `Board`."""
    return frozenset((c.place, c.shape, c.height) for c in scene.cells), bool(scene.rims)


class Board:
    """It is a rectangle, but for a honeycomb, whose outline it follows."""

    def __init__(self, scene: Scene) -> None:
        self.plan = plan_of(scene)
        self.cells = {cell.place: cell for cell in scene.cells}  # their tints and labels go stale
        shapes = {cell.shape for cell in scene.cells}
        # Hexagons stand on a corner, unless their columns are the ones that are staggered.
        self.has_flat_tops = len({c.place[0] % 1 for c in scene.cells if c.shape == "hexagon"}) > 1
        self._pitch, angles = np.ones(2), np.array([0, 90, 180, 270])
        if shapes == {"hexagon"}:
            self._pitch[int(not self.has_flat_tops)] = _HONEYCOMB
            angles = np.array([0, 30, 90, 150, 180, 210, 270, 330]) + 90 * self.has_flat_tops
        elif shapes == {"pit"}:
            has_stores = any(cell.height > 1 for cell in scene.cells)  # and so heaps, with counts
            self._pitch[:] = 1.1, 1.25 if has_stores else 1.1
        self._centres = np.array([place[::-1] for place in self.cells]).reshape(-1, 2) * self._pitch
        around = [at + self._corners(c) for at, c in zip(self._centres, scene.cells, strict=True)]
        corners = np.vstack(around or [(0, 0), SLATE])
        self._middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        margin = (0 if shapes <= {"square"} else 0.18) + RIM * bool(scene.rims)
        normals = np.stack([np.cos(angles * pi / 180), -np.sin(angles * pi / 180)], axis=1)
        reaches = ((corners - self._middle) @ normals.T).max(axis=0) + margin
        # Of the field inside the frame, anticlockwise: the x and z that each faces, and how far.
        self.edges = np.column_stack([normals, reaches])
        x, _, z = np.abs(self.outline(FRAME, 0)).max(axis=0).tolist()
        self.half_size: tuple[float, float] = x, z  # with the frame

    def centre(self, place: Place) -> Array:
        x, z = self._pitch * place[::-1] - self._middle
        return np.array([x, 0, z])

    def outline(self, outside: float, height: float) -> Array:
        """The corners of a ring that lies so far outside the field."""
        pairs = np.stack([self.edges, np.roll(self.edges, -1, axis=0)], axis=1)
        corners = np.linalg.solve(pairs[..., :2], pairs[..., 2:] + outside)[..., 0]
        return np.insert(corners, 1, height, axis=1)

    def on_frame(self, place: Place, x: int, z: int) -> Array:
        """The middle of the frame, going this way from a place."""
        start, (normals, reaches) = self.centre(place), np.hsplit(self.edges, [2])
        gaps, speeds = reaches[:, 0] + 0.53 * FRAME - normals @ start[::2], normals @ (x, z)
        ahead = speeds > 0.01
        spot: Array = start + (gaps[ahead] / speeds[ahead]).min() * np.array([x, 0, z])
        return spot

    def room(self, place: Place) -> float:
        """The size of a piece there. It is less than 1 on a point with close neighbours."""
        if self.cells[place].shape != "point":
            return 1
        gaps = np.hypot(*(self._centres - self._pitch * place[::-1]).T)
        return float(gaps[gaps > 0].min(initial=1))

    def extent(self, cell: Cell) -> Array:
        """Half its width and depth."""
        extent: Array = self._corners(cell).max(axis=0)
        return extent

    def beyond(self, cell: Cell, x: Array, z: Array) -> Array:
        """How far outside a cell these offsets from its centre are. Inside, it is below zero."""
        beyond: Array
        if cell.shape == "hexagon":
            across, down = np.abs(x) / self._pitch[0], np.abs(z) / self._pitch[1]
            across, down = (down, across) if self.has_flat_tops else (across, down)
            beyond = np.maximum(across, 0.5 * across + 0.75 * down) - 0.5
        elif cell.shape == "point":
            beyond = np.hypot(x, z) - 0.54 * self.room(cell.place)
        else:
            radius = _BOXES[cell.shape][2]
            width, depth = self.extent(cell) - radius
            x, z = np.abs(x) - width, np.abs(z) - depth
            beyond = np.hypot(x.clip(0), z.clip(0)) + np.minimum(np.maximum(x, z), 0) - radius
        return beyond

    def cell_at(self, point: Array | None) -> Place | None:
        if point is None:
            return None
        offsets, cells = point[::2] + self._middle - self._centres, list(self.cells.values())
        near = np.flatnonzero((np.abs(offsets) < (0.7, 2.6)).all(axis=1))
        depths = [(float(self.beyond(cells[n], *offsets[n])), cells[n].place) for n in near]
        return min((pair for pair in depths if pair[0] < 0.03), default=(0, None))[1]

    def _corners(self, cell: Cell) -> Array:
        if cell.shape == "hexagon":
            corners: Array = _HEXAGON[:, :: -1 if self.has_flat_tops else 1] * self._pitch
            return corners
        x, z, _ = _BOXES.get(cell.shape, _BOXES["square"])
        z += (cell.height - 1) * self._pitch[1] / 2
        return np.array([(x, z), (-x, -z)])


def board_top(board: Board) -> Mesh:
    corners = board.outline(FRAME, 0)
    return Mesh(corners, [(0, n - 1, n) for n in range(2, len(corners))])


def board_sides(board: Board) -> Mesh:
    """Below its top, with a bevel and a base."""
    steps = [(0.1, -THICKNESS), (0.1, -0.09), (0, 0)]
    rings = [board.outline(FRAME + out, y) for out, y in steps]
    return skin(np.array([rings[0] * (0.001, 1, 0.001), *rings])).faceted()
