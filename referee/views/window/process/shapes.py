"""Each kind of piece. Chessmen are after Staunton's, and all but a knight's head are lathed."""

from functools import cache, reduce
from math import pi
from operator import add
from typing import NamedTuple

import numpy as np

from referee.games.scene import DISC
from referee.views.window.process.meshes import (
    Mesh,
    Point,
    ball,
    cuboid,
    lathe,
    loft,
    rounded,
    skin,
)

_DISC_HEIGHT = 0.17

Paint = tuple[float, float, float]


class Manner(NamedTuple):
    """How a kind of piece is painted, stands and moves."""

    white: Paint = (0.76, 0.71, 0.6)
    black: Paint = (0.036, 0.031, 0.032)
    has_two_faces: bool = False  # one for each colour. It lies flat, and turns over to change hands
    lift: float = 0  # of its centre, at rest
    hop: float = 0.2
    yaw: float | None = None  # the first colour's, if it has a front


_MANNERS = {
    DISC: Manner((0.72, 0.72, 0.69), (0.014, 0.014, 0.016), True, _DISC_HEIGHT / 2),
    # It looks along its rank and a little forward, so that both players see its profile.
    "knight": Manner(hop=0.9, yaw=pi - 0.4),
}


def manner_of(kind: str) -> Manner:
    return _MANNERS.get(kind, Manner())


class Detail(NamedTuple):
    sides: int
    roundings: int


FINE, COARSE, ROUGH = Detail(24, 2), Detail(12, 1), Detail(8, 0)

# A profile is a list of curves, each of radii and heights. Where two meet, the edge is sharp.
Outline = list[list[Point]]


def _foot(radius: float) -> Outline:
    curves: Outline = [
        [(0, 0), (1, 0)],
        [(1, 0), (1.03, 0.05), (1, 0.12), (0.8, 0.16)],
        [(0.8, 0.16), (0.84, 0.19), (0.66, 0.22)],
    ]
    return [[(share * radius, y * radius / 0.34) for share, y in curve] for curve in curves]


def _body(radius: float, waist: float, top: float, collar: float) -> Outline:
    """A foot, a stem, and a collar that ends at the waist's radius, 0.07 above `top`."""
    foot = _foot(radius)
    low = foot[-1][-1]
    return [
        *foot,
        [
            low,
            (waist * 1.2, low[1] + 0.3 * (top - low[1])),
            (waist * 0.9, top - 0.05),
            (waist, top),
        ],
        [(waist, top), (collar, top + 0.005), (collar, top + 0.05), (waist, top + 0.07)],
    ]


_TURNED: dict[str, Outline] = {
    "pawn": _body(0.28, 0.085, 0.5, 0.185),
    "knight": [*_foot(0.33), [(0.218, 0.213), (0, 0.213)]],
    "bishop": [
        *_body(0.32, 0.09, 0.68, 0.22),
        [(0.09, 0.75), (0.2, 0.83), (0.175, 1.0), (0.03, 1.15)],
    ],
    "rook": [
        *_foot(0.33),
        [(0.218, 0.213), (0.17, 0.36), (0.155, 0.6), (0.19, 0.68), (0.25, 0.7)],
        [(0.25, 0.7), (0.255, 0.84)],
        [(0.255, 0.84), (0, 0.84)],
    ],
    "queen": [
        *_body(0.36, 0.1, 0.88, 0.25),
        [(0.1, 0.95), (0.11, 1.08), (0.16, 1.19), (0.225, 1.26)],
        [(0.225, 1.26), (0.15, 1.25)],
        [(0.15, 1.25), (0.11, 1.33), (0, 1.35)],
    ],
    "king": [
        *_body(0.37, 0.11, 0.92, 0.26),
        [(0.11, 0.99), (0.125, 1.1), (0.17, 1.22), (0.215, 1.3)],
        [(0.215, 1.3), (0.16, 1.355), (0, 1.38)],
    ],
}

_DISC = [(0, -0.5), (0.33, -0.5), (0.42, -0.45), (0.43, 0), (0.42, 0.45), (0.33, 0.5), (0, 0.5)]

# From the foot, up the neck and forward to the muzzle. See `loft`.
_HORSE = [
    (-0.2, 0.2, 0.2, 0.2, 0.15),
    (-0.23, 0.33, 0.28, 0.33, 0.165),
    (-0.27, 0.5, 0.2, 0.48, 0.15),
    (-0.27, 0.7, 0.05, 0.61, 0.115),
    (-0.21, 0.88, 0.0, 0.69, 0.105),
    (-0.1, 1.01, 0.03, 0.7, 0.125),
    (0.05, 1.04, 0.1, 0.66, 0.14),
    (0.19, 0.95, 0.17, 0.69, 0.105),
    (0.32, 0.83, 0.23, 0.67, 0.07),
    (0.43, 0.76, 0.3, 0.59, 0.095),
    (0.45, 0.67, 0.38, 0.59, 0.07),
    (0.42, 0.625, 0.42, 0.625, 0),
]


@cache  # picking uses them too
def piece_meshes(detail: Detail) -> dict[str, Mesh]:
    meshes = {
        shape: reduce(
            add, (lathe(rounded(curve, detail.roundings), detail.sides) for curve in curves)
        )
        for shape, curves in _TURNED.items()
    }
    disc = lathe(rounded(_DISC, detail.roundings // 2), 10 + detail.sides)
    meshes[DISC] = disc.placed(scale=(1, _DISC_HEIGHT, 1))
    bead = max(detail.sides // 3, 4)
    meshes["pawn"] += ball(0.155, detail.sides).placed((0, 0.69, 0))
    meshes["bishop"] += ball(0.05, bead).placed((0, 1.18, 0))
    meshes["rook"] += _around(_merlon(), 6)
    meshes["queen"] += _around(ball(0.035, bead).placed((0.205, 1.28, 0)), 9)
    meshes["queen"] += ball(0.055, bead).placed((0, 1.39, 0))
    meshes["king"] += cuboid(0.075, 0.28, 0.07).placed((0, 1.36, 0))
    meshes["king"] += cuboid(0.23, 0.075, 0.068).placed((0, 1.49, 0))
    meshes["knight"] += _horse(detail)
    return meshes


def _around(mesh: Mesh, count: int) -> Mesh:
    return reduce(add, (mesh.turned(2 * pi * number / count) for number in range(count)))


def _merlon() -> Mesh:
    """A stretch of the rook's wall, closed at both ends."""
    wall = np.array([(0.17, 0.84, 0), (0.17, 0.96, 0), (0.26, 0.96, 0), (0.255, 0.84, 0)])
    end = np.tile(wall.mean(axis=0), (4, 1))
    steps = [(end, 0), *((wall, step / 3) for step in range(4)), (end, 1)]
    rings = [Mesh(ring, []).turned(0.7 * share).points for ring, share in steps]
    return skin(np.array(rings)).faceted()


def _horse(detail: Detail) -> Mesh:
    """It faces +x."""
    sections = rounded(_HORSE, detail.roundings)
    horse = loft(sections, detail.sides)
    ear = lathe(rounded([(0.04, 0), (0.06, 0.08), (0, 0.2)], detail.roundings), 8)
    for side in (-1, 1):
        horse += ear.placed((-0.03, 0.95, 0.065 * side), (1, 1, 0.7))
        horse += ball(0.026, 8).placed((0.14, 0.9, 0.098 * side))
    crest = sections[(sections[:, 0] < -0.08) & (sections[:, 1] > 0.27)]
    back, front = crest[:, :2], crest[:, 2:4]
    outward = (back - front) / np.linalg.norm(back - front, axis=1, keepdims=True)
    tufts = 0.06 + 0.018 * (np.arange(len(crest)) % 2)
    tufts[[0, -1]] = -0.01  # both ends are inside the neck
    width = np.full((len(crest), 1), 0.036)
    mane = np.hstack([back + outward * tufts[:, None], back - 0.09 * outward, width])
    return horse + loft(mane, 8)
