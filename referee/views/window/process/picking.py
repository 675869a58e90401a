"""Which pieces lie under the pointer. Each is taken for a stack of cylinders around its mesh."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from math import inf, sqrt

import numpy as np

from referee.games.scene import Place
from referee.views.window.process.camera import Array, Ray
from referee.views.window.process.pieces import Figure
from referee.views.window.process.shapes import FINE, manner_of, piece_meshes

_SLICES = 6
_FORGIVENESS = 0.02


def pieces_hit(ray: Ray, figures: Mapping[Place, Figure]) -> list[Place]:
    """The nearest first. A piece counts as being at rest."""
    distances = {
        place: min(
            _distance(Ray(ray.origin - figure.rest.place, ray.direction), *part)
            for part in figure.rest.size * _silhouettes()[figure.look.shape]
        )
        for place, figure in figures.items()
    }
    return sorted((at for at in distances if distances[at] < inf), key=distances.__getitem__)


@cache
def _silhouettes() -> dict[str, Array]:
    """The bottom, top and radius of each slice."""
    silhouettes = {}
    for shape, mesh in piece_meshes(FINE).items():
        x, y, z = mesh.placed((0, manner_of(shape).lift, 0)).points.T
        radii = np.hypot(x, z) + _FORGIVENESS
        # A slice that has no corner of the mesh is of a straight side, as wide as the whole.
        slices = [
            (low, high, radii[(low <= y) & (y <= high)].max(initial=0) or radii.max())
            for low, high in pairwise(np.linspace(0, y.max(), _SLICES + 1))
        ]
        silhouettes[shape] = np.array(slices)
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
