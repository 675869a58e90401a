"""Sprites of plain shapes, which are both cells and pieces."""

from functools import cache

_DISCS = {
    1: ("● ",),
    2: ("▗▆▆▖", "▝▂▂▘"),
    3: (" ▗▄▄▖ ", " ████ ", " ▝▀▀▘ "),
    4: ("  ▄▄▄▄  ", " ██████ ", " ██████ ", "  ▀▀▀▀  "),
    5: ("   ▄▄▄▄   ", " ▟██████▙ ", " ████████ ", " ▜██████▛ ", "   ▀▀▀▀   "),
}


def disc(size: int) -> tuple[str, ...]:
    return _DISCS.get(size) or slab(size, 2 * size)


@cache
def slab(height: int, width: int) -> tuple[str, ...]:
    """A rectangle with a margin of half a character, where there is room for one."""
    if width < 4:
        return ("█" * width,) * height
    top, middle, bottom = (a + b * (width - 2) + c for a, b, c in ("▗▄▖", "▐█▌", "▝▀▘"))
    return (top, *[middle] * (height - 2), bottom) if height > 2 else (middle, bottom)[:height]


@cache
def card(height: int, width: int) -> tuple[str, ...]:
    if height < 3:
        return slab(height, width)
    return (*[f" {'█' * (width - 2)} "] * (height - 1), f" {'▀' * (width - 2)} ")


@cache
def hexagon(height: int, width: int) -> tuple[str, ...]:
    """With a corner at the top."""
    if height == 1:
        return slab(1, width)
    half = width // 2
    slope = f"▗{'▄' * (half - 3)}▆█" if height > 2 else f"▗{'▆' * (half - 1)}"
    top = slope + slope[::-1].replace("▗", "▖")
    bottom = top.translate(str.maketrans("▗▄▆▖", "▝▀▂▘"))
    return (top, *[f"▐{'█' * (width - 2)}▌"] * (height - 2), bottom)
