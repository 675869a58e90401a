"""Each kind of piece. Chessmen are after Staunton's, and all but a knight's head are lathed."""

from functools import cache, reduce
from math import pi
from operator import add
from typing import NamedTuple

import numpy as np

from referee.games.scene import BLOCK, CROWN, DISC, SEED, TILE
from referee.views.window.process.meshes import (
    Mesh,
    Point,
    ball,
    cuboid,
    lathe,
    level_rectangle,
    loft,
    rounded,
    skin,
)

# Shapes that are no kind of piece: a tile or a block that takes its cell's shape, and a wall.
CARD, HEXAGONAL_BLOCK, WALL = "card", "hexagonal block", "wall"
SEED_RADIUS = 0.105
_DISC_HEIGHT = 0.17


class Manner(NamedTuple):
    """How a shape stands and moves. Its mesh takes one paint above its origin, and one below."""

    lift: float = 0  # of its origin, at rest
    top: float | None = None  # its height, if it is flat enough to be written on and stacked
    hop: float = 0.2
    yaw: float | None = None  # the first colour's, if it has a front


_MANNERS = {
    DISC: Manner(_DISC_HEIGHT / 2, _DISC_HEIGHT),
    CROWN: Manner(2 * _DISC_HEIGHT),
    SEED: Manner(0.7 * SEED_RADIUS, hop=0.7),
    TILE: Manner(0.3, 0.305),
    CARD: Manner(0.035, 0.04),
    BLOCK: Manner(top=0.24),
    HEXAGONAL_BLOCK: Manner(top=0.24),
    # It looks along its rank and a little forward, so that both players see its profile.
    "knight": Manner(hop=0.9, yaw=pi - 0.4),
}


def manner_of(shape: str) -> Manner:
    return _MANNERS.get(shape, Manner())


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
    meshes[CROWN] = _crown(meshes[DISC], detail)
    meshes[SEED] = ball(SEED_RADIUS, max(detail.sides // 2, 6)).placed(scale=(1.12, 0.75, 0.92))
    meshes[TILE], meshes[CARD] = _faced(0.68, 0.3, 0.68), _faced(0.7, 0.035, 0.92)
    meshes[BLOCK], meshes[WALL] = _slab(0.92, 0.24, 0.92), _slab(0.15, 0.46, 0.98)
    prism = np.array([(0, 0), (0.53, 0), (0.53, 0.21), (0.5, 0.24), (0, 0.24)])
    meshes[HEXAGONAL_BLOCK] = lathe(prism, 6).turned(pi / 2).faceted()
    return meshes


def _crown(disc: Mesh, detail: Detail) -> Mesh:
    """Two discs below the origin, and a coronet above it."""
    band = lathe(np.array([(0.21, 0), (0.25, 0.09), (0.21, 0.09), (0.18, 0)]), detail.sides)
    point = lathe(np.array([(0.06, 0.05), (0.01, 0.22)]), 6) + ball(0.04, 6).placed((0, 0.23, 0))
    lower, upper = (disc.placed((0, -share * _DISC_HEIGHT, 0)) for share in (1.5, 0.51))
    return lower + upper + band + _around(point.placed((0.22, 0, 0)), 6)


def _slab(width: float, height: float, depth: float) -> Mesh:
    """It stands on the origin, with its corners and its top edges bevelled."""
    bevel = min(0.03, height / 3)

    def ring(x: float, y: float, z: float) -> list[Point]:
        cut = min(0.04, x / 2)
        half = [(x, z - cut), (x, cut - z), (x - cut, -z), (cut - x, -z)]
        return [(side * a, y, side * b) for side in (1, -1) for a, b in half]

    x, z = width / 2, depth / 2
    steps = [(x, 0, z), (x, height - bevel, z), (x - bevel, height, z - bevel), (0, height, 0)]
    return skin(np.array([ring(*step) for step in steps])).faceted()


def _faced(width: float, height: float, depth: float) -> Mesh:
    """A slab below the origin, and above it a panel, which is its face or its back."""
    body = _slab(width, height, depth).placed((0, -height - 0.001, 0))
    return body + level_rectangle(width / 2 - 0.06, 0.004, depth / 2 - 0.06)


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
