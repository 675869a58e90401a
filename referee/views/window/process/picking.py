"""Which pieces lie under the pointer. Each is taken for a stack of cylinders around its mesh."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from math import inf, sqrt

import numpy as np

from referee.games.scene import Place
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Ray
from referee.views.window.process.shapes import FINE, piece_meshes

_SLICES = 6
_FORGIVENESS = 0.02

Slice = tuple[float, float, float]  # its bottom, top and radius


def pieces_hit(ray: Ray, board: Board, shapes: Mapping[Place, str]) -> list[Place]:
    """The nearest first."""
    distances = {
        square: min(
            _distance(Ray(ray.origin - board.centre(square), ray.direction), *part)
            for part in _silhouettes()[shape]
        )
        for square, shape in shapes.items()
    }
    return sorted((at for at in distances if distances[at] < inf), key=distances.__getitem__)


@cache
def _silhouettes() -> dict[str, list[Slice]]:
    silhouettes = {}
    for shape, mesh in piece_meshes(FINE).items():
        x, y, z = mesh.points.T
        radii = np.hypot(x, z) + _FORGIVENESS
        silhouettes[shape] = [
            (low, high, radii[(low <= y) & (y <= high)].max(initial=0))
            for low, high in pairwise(np.linspace(0, y.max(), _SLICES + 1))
        ]
    return silhouettes


def _distance(ray: Ray, bottom: float, top: float, radius: float) -> float:
    """To a cylinder around the upright axis; infinite if the ray misses it."""
    (x, y, z), (dx, dy, dz) = ray
    level, half = dx * dx + dz * dz, x * dx + z * dz
    spread = half * half - level * (x * x + z * z - radius * radius)
    if spread <= 0:
        return inf
    enters, leaves = (-half - sqrt(spread)) / level, (-half + sqrt(spread)) / level
    low, high = sorted((y + enters * dy, y + leaves * dy))
    return float(enters) if leaves > 0 and low <= top and high >= bottom else inf
