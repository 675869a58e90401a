"""Triangles from outlines: by turning a profile on a lathe, or by skinning a row of rings."""

from collections.abc import Sequence
from math import pi

import numpy as np
from numpy.typing import ArrayLike

from referee.views.window.process.camera import Array

Point = tuple[float, ...]


class Mesh:
    """Its triangles run anticlockwise as seen from outside."""

    def __init__(self, points: Array, triangles: ArrayLike) -> None:
        self.points = points
        self.triangles = np.asarray(triangles, dtype=np.uint32)

    def __add__(self, other: "Mesh") -> "Mesh":
        triangles = np.vstack([self.triangles, other.triangles + len(self.points)])
        return Mesh(np.vstack([self.points, other.points]), triangles)

    def placed(self, at: Point = (0, 0, 0), scale: Point = (1, 1, 1)) -> "Mesh":
        return Mesh(self.points * scale + at, self.triangles)

    def turned(self, angle: float) -> "Mesh":
        """About the upright axis."""
        cosine, sine = np.cos(angle), np.sin(angle)
        turn = [[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]]
        return Mesh(self.points @ turn, self.triangles)

    def faceted(self) -> "Mesh":
        """With no point shared, so that every edge is sharp."""
        corners = self.triangles.ravel()
        return Mesh(self.points[corners], np.arange(len(corners)).reshape(-1, 3))

    def normals(self) -> Array:
        first, second, third = self.points[self.triangles.T]
        sums = np.zeros_like(self.points)
        np.add.at(sums, self.triangles.T, np.cross(second - first, third - first))
        sums /= np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
        return sums


def skin(rings: Array) -> Mesh:
    """Joins each closed ring of points to the next, which lies where its right-hand rule points."""
    count, around, _ = rings.shape
    index = np.arange(count * around).reshape(count, around)
    beside = np.roll(index, -1, axis=1)
    corners = [index[:-1], beside[:-1], beside[1:], index[:-1], beside[1:], index[1:]]
    return Mesh(rings.reshape(-1, 3), np.stack(corners, axis=-1).reshape(-1, 3))


def rounded(outline: Sequence[Point], times: int) -> Array:
    """Cuts each corner that many times (Chaikin's method), and keeps both ends."""
    points = np.array(outline, dtype=float)
    for _ in range(times if len(points) > 2 else 0):
        near, far = points[:-1], points[1:]
        cuts = np.stack([0.75 * near + 0.25 * far, 0.25 * near + 0.75 * far], axis=1)
        points = np.vstack([points[:1], cuts.reshape(-1, points.shape[1])[1:-1], points[-1:]])
    return points


def lathe(profile: Array, sides: int) -> Mesh:
    """The profile is radii and heights, from the bottom up."""
    angles = np.linspace(0, 2 * pi, sides, endpoint=False)
    radii, heights = profile.T[:, :, None]
    x, y, z = np.broadcast_arrays(radii * np.cos(angles), heights, -radii * np.sin(angles))
    return skin(np.stack([x, y, z], axis=-1))


def ball(radius: float, sides: int) -> Mesh:
    angles = np.linspace(0, pi, sides // 2 + 1)
    return lathe(radius * np.stack([np.sin(angles), -np.cos(angles)], axis=1), sides)


def cuboid(width: float, height: float, depth: float) -> Mesh:
    """It stands on the origin."""
    radius = 0.5**0.5
    cube = lathe(np.array([(0, 0), (radius, 0), (radius, 1), (0, 1)]), 4).turned(pi / 4)
    return cube.placed(scale=(width, height, depth)).faceted()


def loft(sections: Array, sides: int) -> Mesh:
    """Each section is a rounded slab seen edge on: back x, y; front x, y; and half its width."""
    angles = np.linspace(0, 2 * pi, sides, endpoint=False)
    along, across = (np.sign(v) * np.abs(v) ** 0.8 for v in (np.cos(angles), -np.sin(angles)))
    back, front, width = sections[:, None, :2], sections[:, None, 2:4], sections[:, None, 4:]
    side_view = (back + front) / 2 + (front - back) / 2 * along[:, None]
    return skin(np.concatenate([side_view, width * across[:, None]], axis=-1))


def level_rectangle(x: float, y: float, z: float) -> Mesh:
    points = np.array([(x, y, z), (x, y, -z), (-x, y, -z), (-x, y, z)])
    return Mesh(points, [(0, 1, 2), (0, 2, 3)])
