"""Lines, which lie under the pieces, and walls."""

from collections import defaultdict
from collections.abc import Iterable

from referee.views.terminal.board.canvas import Box, Canvas

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_JUNCTIONS = " │││─┘┐┤─└┌├─┴┬┼"  # by the sum of the ways that lead out of it
_Spot = tuple[int, int]


def draw_lines(canvas: Canvas, lines: Iterable[tuple[Box, Box, str]]) -> None:
    """Each has its two ends and its ink."""
    ways, inks = defaultdict[_Spot, int](int), {}
    for first, second, ink in lines:
        (top, x), (bottom, last_x) = sorted([first.centre, second.centre])
        if top == bottom:
            spots, back, forth = [(top, n) for n in range(x, last_x + 1)], _LEFT, _RIGHT
        elif x == last_x:
            spots, back, forth = [(n, x) for n in range(top, bottom + 1)], _UP, _DOWN
        else:
            _draw_slant(canvas, (top, x), (bottom, last_x), ink)
            continue
        for spot in spots:
            ways[spot] |= back * (spot != spots[0]) | forth * (spot != spots[-1])
            inks[spot] = ink
    for spot, out in ways.items():
        canvas.write(*spot, _JUNCTIONS[out], inks[spot])


def _draw_slant(canvas: Canvas, upper: _Spot, lower: _Spot, ink: str) -> None:
    (top, x), down, across = upper, lower[0] - upper[0], lower[1] - upper[1]
    glyph, crossing = "╲╱" if across > 0 else "╱╲"  # noqa: RUF001
    spots = [(top + n, x + round(n * across / down)) for n in range(1, down)]
    for spot in spots or [(top, x + across // 2)] * (abs(across) > 2):
        is_crossed = canvas.glyph(*spot) in (crossing, "╳")  # noqa: RUF001
        canvas.write(*spot, "╳" if is_crossed else glyph, ink)  # noqa: RUF001


def draw_wall(canvas: Canvas, first: Box, second: Box, ink: str, has_gutter: bool) -> None:
    """Along the last column or row of the cell that is on the left or above."""
    (upper, lower), (left, right) = sorted([first, second]), sorted([first, second], key=_left)
    is_upright = left.right <= right.left
    if is_upright:
        strip = Box(lower.top, left.right - 1, max(upper.bottom - lower.top, 1), 1)
    else:
        strip = Box(upper.bottom - 1, right.left, 1, left.right - right.left)
    if has_gutter and ink:
        canvas.fill(strip if is_upright else strip._replace(width=strip.width - 1), ink)
        if not is_upright:  # the corner
            canvas.write(strip.top, strip.right - 1, "▄", ink)
        return
    flat, upright, both = "▂▐▟" if ink else "━┃┛" if has_gutter else "_|┘"
    for y in range(strip.top, min(strip.bottom, len(canvas.rows))):
        for x in range(strip.left, strip.right):
            there, glyph = canvas.glyph(y, x), upright if is_upright else flat
            if there in (flat, upright, both):
                canvas.write(y, x, glyph if there == glyph else both, ink)
            elif has_gutter or is_upright or there in " .·" or x == strip.right - 1:
                canvas.write(y, x, glyph, ink)


def _left(box: Box) -> int:
    return box.left
