"""The board's top, painted from noise: inlaid wood, or green marble in place of felt."""

import numpy as np
from numpy.typing import NDArray

from referee.games.scene import Scene
from referee.views.window.process.board import Board
from referee.views.window.process.camera import Array

_TEXELS = 96  # across a square
_MOST_TEXELS = 2048
_LATTICE = np.random.default_rng(1).random((64, 64))

# Each material's darkest and lightest colour.
_MAPLE = ((184, 148, 100), (212, 182, 134))
_WALNUT = ((106, 64, 38), (146, 96, 58))
_MAHOGANY = ((58, 28, 17), (96, 50, 29))
_MARBLE = ((20, 104, 60), (44, 146, 88))
_BRASS, _INK = (214, 178, 104), (8, 40, 24)


def board_texture(board: Board, scene: Scene) -> NDArray[np.uint8]:
    """Rows of red, green, blue and alpha, from the top rank's side of the frame."""
    half_x, half_z = board.half_size
    texels = min(_TEXELS, _MOST_TEXELS / (2 * max(half_x, half_z)))
    x, z = np.meshgrid(
        *(np.linspace(-half, half, 2 * round(texels * half)) for half in (half_x, half_z))
    )
    across, down = x + board.columns / 2, z + board.rows / 2
    outside_x, outside_z = np.abs(x) - board.columns / 2, np.abs(z) - board.rows / 2
    outside = np.maximum(outside_x, outside_z)
    at_sides = outside_x > outside_z
    frame = _mix(*_MAHOGANY, _grain(np.where(at_sides, z, x), np.where(at_sides, x, z)))
    if scene.ground != "wood":  # with a dot two squares in from each corner
        dots = _line(np.hypot(outside_x + 2, outside_z + 2), 0.07)
        field = _mix(_marble(across, down), _INK, dots)
    else:
        field = _inlay(across, down, scene)
    paint = _mix(field, frame, outside > 0)
    paint = _mix(paint, _BRASS, _line(outside - 0.018, 0.018))
    return np.dstack([paint, np.full_like(x, 255)]).astype(np.uint8)


def _inlay(across: Array, down: Array, scene: Scene) -> Array:
    """Each square is cut from its own place in the plank, and the two woods lie crosswise."""
    column, row = np.floor(across), np.floor(down)
    dark = [
        cell.place[0] * len(scene.columns) + cell.place[1]
        for cell in scene.cells
        if cell.tint == "dark"
    ]
    is_dark, shift = np.isin(row * len(scene.columns) + column, dark), 7.3 * row + 3.1 * column
    grain = _grain(np.where(is_dark, across, down) + shift, np.where(is_dark, down, across) + shift)
    return _mix(_mix(*_MAPLE, grain), _mix(*_WALNUT, grain), is_dark)


def _marble(across: Array, down: Array) -> Array:
    clouds = _clouds(1.3 * across, 1.3 * down)
    veins = (1 - np.abs(np.sin(1.1 * across + 0.7 * down + 9 * clouds))) ** 5
    paint = _mix(*_MARBLE, 0.75 * clouds + 0.3 * veins)
    to_line_x, to_line_z = across - np.round(across), down - np.round(down)
    return _mix(paint, _INK, np.maximum(_line(to_line_x, 0.016), _line(to_line_z, 0.016)))


def _grain(along: Array, across: Array) -> Array:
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

    noise = along(row)
    noise += down * (along(row + 1) - noise)
    return noise


def _line(distance: Array, half_width: float) -> Array:
    """1 on it and 0 beside it, with a soft edge."""
    cover: Array = np.clip((half_width - np.abs(distance)) * _TEXELS + 0.5, 0, 1)
    return cover


def _mix(
    first: Array | tuple[int, ...],
    second: Array | tuple[int, ...],
    share: Array | NDArray[np.bool_],
) -> Array:
    start = np.asarray(first, dtype=float)
    mixed: Array = start + (second - start) * share[..., None]
    return mixed
