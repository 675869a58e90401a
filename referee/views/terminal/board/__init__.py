"""Any scene in a terminal, with its coordinates.

`layout` gives each cell a box of characters, at some `Scale`. A `Picture` has a `Painter` fill the
boxes of a `Canvas`, or with no colour a `Letterer`.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from rich.segment import Segment

from referee.games.scene import Cell, Ground, Piece, Place, Scene
from referee.views.diagram import Diagram
from referee.views.terminal.board.layout import (
    LARGEST,
    Scale,
    extent,
    fixed_parts,
    has_gutters,
    readable_scale,
    scales,
    text_lines,
)
from referee.views.terminal.board.picture import Picture
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line, fit, pad
from referee.views.terminal.styles import FAINT

__all__ = [
    "LARGEST",
    "Scale",
    "best_scale",
    "board_lines",
    "cropped",
    "extent",
    "readable_scale",
    "scales",
    "token",
]

Marks = Mapping[Place, str]  # where a piece may go, and the name of that move
_picture = lru_cache(16)(Picture)


def best_scale(scene: Scene, colors: Colors, width: int, height: int, size: int = LARGEST) -> Scale:
    """The largest that fits. Failing that, the lowest of those that are narrow enough."""
    choices = scales(scene, colors, width, size)
    return min(choices, key=lambda scale: max(extent(scene, scale)[1], height))


def cropped(lines: list[Line], width: int, height: int) -> list[Line]:
    """With a sign of what is cut off."""
    more = Segment("…", FAINT)
    if len(lines) > height:
        lines = [*lines[: height - 1], [more]]
    return [
        line if Segment.get_line_length(line) <= width else [*fit(line, width - 1), more]
        for line in lines
    ]


def token(diagram: Diagram, color: str, colors: Colors) -> Line:
    """One small piece, for a legend."""
    if not diagram.scene.cells:
        return [Segment("  ")]
    return _token(diagram.token(color), diagram.ground, colors, tuple(diagram.shades.items()))


@cache
def _token(
    piece: Piece, ground: Ground, colors: Colors, shades: tuple[tuple[str, str], ...]
) -> Line:
    scene = Scene([Cell(piece.cell, (0, 0))])
    picture = Picture(fixed_parts(scene), Scale(1, 2), ground, colors, shades, False)
    return picture.lines(Diagram(scene, {}, {}, {(0, 0): piece}, ()), {})[0]


def board_lines(
    diagram: Diagram, scale: Scale, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    scene, shades = diagram.scene, tuple(diagram.shades.items())
    if not scene.cells:
        lines = text_lines(scene.text, scale.columns)
        return [[Segment(pad(line, scale.columns))] for line in lines]
    picture = _picture(
        fixed_parts(scene), scale, diagram.ground, colors, shades, has_gutters(scene)
    )
    return picture.lines(diagram, marks or {})
