"""What a board is made of, painted from noise: woods, slate, and green marble in place of felt."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.games.scene import Ground
from referee.views.window.process.camera import Array

_LATTICE = np.random.default_rng(1).random((64, 64))

Material = tuple[tuple[int, int, int], tuple[int, int, int]]  # its darkest and lightest colour
MAHOGANY: Material = ((58, 28, 17), (96, 50, 29))
# For each tint of a cell, and for the field between the cells.
MATERIALS: dict[Ground, dict[str, Material]] = {
    "felt": {
        "light": ((20, 104, 60), (44, 146, 88)),
        "dark": ((12, 72, 42), (28, 104, 62)),
        "field": ((14, 80, 48), (30, 112, 68)),
    },
    "wood": {
        "light": ((184, 148, 100), (212, 182, 134)),
        "dark": ((106, 64, 38), (146, 96, 58)),
        "field": ((156, 110, 64), (192, 146, 92)),
    },
    "slate": {
        "light": ((104, 116, 134), (134, 146, 164)),
        "dark": ((74, 84, 102), (100, 112, 130)),
        "field": ((48, 56, 70), (70, 80, 96)),
    },
}


def figuring(ground: Ground, x: Array, z: Array) -> Array:
    """Where each spot lies between a material's two colours."""
    if ground == "wood":
        return grain(x, z)
    if ground == "slate":
        return 0.7 * _clouds(0.8 * x + 0.5 * z, 2.5 * z) + 0.3 * _noise(9 * x, 30 * z)
    clouds = _clouds(1.3 * x, 1.3 * z)
    shade: Array = 0.75 * clouds + 0.3 * (1 - np.abs(np.sin(1.1 * x + 0.7 * z + 9 * clouds))) ** 5
    return shade


def grain(along: Array, across: Array) -> Array:
    rings = 0.5 + 0.5 * np.sin(38 * across + 22 * _clouds(0.5 * along, 2.2 * across))
    pores = _noise(3 * along, 70 * across)
    shade: Array = 0.3 * rings + 0.25 * pores + 0.45 * _noise(0.6 * along, 4 * across)
    return shade


def _clouds(x: Array, y: Array) -> Array:
    octaves: Array = np.sum([_noise(x * 2**n + 11 * n, y * 2**n) / 2**n for n in range(4)], axis=0)
    return octaves / 1.875


def _noise(x: Array, y: Array) -> Array:
    """Smooth, between 0 and 1, with features about 1 wide."""
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    right, down = (share * share * (3 - 2 * share) for share in (x - column, y - row))

    def along(at: NDArray[np.int_]) -> Array:
        near, far = (_LATTICE[at % 64, (column + step) % 64] for step in (0, 1))
        value: Array = near + right * (far - near)
        return value

    near = along(row)
    noise: Array = near + down * (along(row + 1) - near)
    return noise


def mix(first: ArrayLike, second: ArrayLike, share: ArrayLike) -> Array:
    start = np.asarray(first, dtype=float)
    mixed: Array = start + (np.asarray(second) - start) * np.asarray(share)[..., None]
    return mixed
