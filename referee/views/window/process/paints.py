"""A `Color` is for words and panels, and a `Paint` is for pieces."""

from referee.games.scene import stands_up
from referee.views.diagram import PAINTS

Color = tuple[int, int, int, int]
WHITE = (240, 240, 236, 255)

Paint = tuple[float, float, float]  # linear, from 0 to 1, as the shaders want it
GOLD, IVORY, CARD_BACK = (0.85, 0.55, 0.08), (0.74, 0.71, 0.63), (0.03, 0.07, 0.25)
# Seeds that are nobody's, in shades that tell one from the next.
PEBBLES = ((0.76, 0.7, 0.56), (0.72, 0.5, 0.2), (0.66, 0.66, 0.62), (0.6, 0.34, 0.13))

_CARVED = {"white": (0.76, 0.71, 0.6), "black": (0.036, 0.031, 0.032)}
_MOULDED = {"white": (0.72, 0.72, 0.69), "black": (0.014, 0.014, 0.016), "grey": (0.24, 0.25, 0.28)}


def rgb(shade: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(PAINTS[shade][1:])
    return red, green, blue


def paint_of(shade: str, kind: str) -> Paint:
    red, green, blue = (0.76 * (part / 255) ** 2.3 for part in rgb(shade))
    return (_CARVED if stands_up(kind) else _MOULDED).get(shade, (red, green, blue))


def is_pale(paint: Paint) -> bool:
    return 0.3 * paint[0] + 0.6 * paint[1] + 0.1 * paint[2] > 0.28
