"""Discs, at five sizes."""

from rich.segment import Segment
from rich.style import Style

from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line

# For each size, the characters of a disc. "▂" and "█" stand for their reverse: a top-aligned
# block, and a space, which fills its cell in every font.
_DISCS = {
    1: ("● ",),
    2: ("▗▆▆▖", "▝▂▂▘"),
    3: (" ▗▄▄▖ ", " ████ ", " ▝▀▀▘ "),
    4: ("  ▄▄▄▄  ", " ██████ ", " ██████ ", "  ▀▀▀▀  "),
    5: ("   ▄▄▄▄   ", " ▟██████▙ ", " ████████ ", " ▜██████▛ ", "   ▀▀▀▀   "),
}

SIZES = tuple(_DISCS)


def letter(kind: str, shade: str) -> str:
    return "X" if shade == "black" else "O"


def drawing(
    kind: str, ink: str, other_ink: str, ground: str, colors: Colors, size: int, part: int
) -> Line:
    upright, reverse = Style(color=ink, bgcolor=ground), Style(color=ground, bgcolor=ink)
    text = _DISCS[size][part]
    cells = (Segment(c.replace("█", " "), reverse if c in "▂█" else upright) for c in text)
    return list(Segment.simplify(cells))
