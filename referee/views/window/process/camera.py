"""Where the board is seen from, and the arithmetic between its space and the window's pixels.

A cell is 1 wide. The board's centre is the origin, y is up, and the bottom rank lies towards +z.
Pixels count from the window's bottom left.
"""

from dataclasses import astuple, dataclass, replace
from math import cos, radians, sin, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Size = tuple[int, int]

_NEAR, _FAR = 0.3, 600.0
NARROWEST = 1.35  # width over height; a narrower window sees further up and down, not less board
_PITCHES, _LENSES, _DISTANCES, _HEIGHTS = (-89, 89), (8, 70), (4, 200), (-2, 5)
_REACH = 10  # of the focus, from the board's centre; more where the camera is far away


class Ray(NamedTuple):
    origin: Array
    direction: Array

    def at_height(self, height: float) -> Array | None:
        """None if it never gets there."""
        rise, slope = height - self.origin[1], self.direction[1]
        return self.origin + self.direction * (rise / slope) if rise * slope > 0 else None


@dataclass(frozen=True)
class Camera:
    yaw: float = 0  # degrees, anticlockwise as seen from above
    pitch: float = 45  # degrees above the board; from below, the floor is not drawn
    distance: float = 16
    lens: float = 32  # degrees from the bottom of the window to its top
    x: float = 0  # of the focus
    y: float = 0
    z: float = 0

    def rotated(self, yaw: float, pitch: float) -> "Camera":
        return replace(self, yaw=self.yaw + yaw, pitch=_within(_PITCHES, self.pitch + pitch))

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, lens=_within(_LENSES, self.lens / factor))

    def drawn_back(self, factor: float) -> "Camera":
        return replace(self, distance=_within(_DISTANCES, self.distance * factor))

    def moved(self, right: float, ahead: float, up: float) -> "Camera":
        """The focus moves level with the board, in the directions that the viewer faces."""
        sine, cosine = sin(radians(self.yaw)), cos(radians(self.yaw))
        reach = max(_REACH, self.distance / 4)
        return replace(
            self,
            x=_within((-reach, reach), self.x + right * cosine - ahead * sine),
            y=_within(_HEIGHTS, self.y + up),
            z=_within((-reach, reach), self.z - right * sine - ahead * cosine),
        )

    def towards(self, other: "Camera", share: float) -> "Camera":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Camera(*(ours + share * (theirs - ours) for ours, theirs in pairs))

    @property
    def eye(self) -> Array:
        eye: Array = self.distance * self._axes()[2] + (self.x, self.y, self.z)
        return eye

    def matrix(self, size: Size) -> Array:
        """From the board's space to OpenGL's clip space."""
        view, axes = np.eye(4), self._axes()
        view[:3, :3], view[:3, 3] = axes, -axes @ self.eye
        across, up = self.half_view(size)
        depth = _NEAR - _FAR
        projection = np.array(
            [
                [1 / across, 0, 0, 0],
                [0, 1 / up, 0, 0],
                [0, 0, (_FAR + _NEAR) / depth, 2 * _FAR * _NEAR / depth],
                [0, 0, -1, 0],
            ]
        )
        matrix: Array = projection @ view
        return matrix

    def ray(self, x: float, y: float, size: Size) -> Ray:
        """From the eye, through a pixel."""
        across, up = self.half_view(size)
        seen = np.array([(2 * x / size[0] - 1) * across, (2 * y / size[1] - 1) * up, -1])
        return Ray(self.eye, seen @ self._axes() / np.linalg.norm(seen))

    def _axes(self) -> Array:
        """The viewer's right, up and back."""
        yaw, pitch = radians(self.yaw), radians(self.pitch)
        right = [cos(yaw), 0, -sin(yaw)]
        up = [-sin(yaw) * sin(pitch), cos(pitch), -cos(yaw) * sin(pitch)]
        back = [sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)]
        return np.array([right, up, back])

    def half_view(self, size: Size) -> tuple[float, float]:
        """Tangents of half the angles that are seen, across and up."""
        aspect = size[0] / size[1]
        up = tan(radians(self.lens) / 2) * max(1, NARROWEST / aspect)
        return up * aspect, up


def _within(bounds: tuple[float, float], value: float) -> float:
    return min(max(value, bounds[0]), bounds[1])
