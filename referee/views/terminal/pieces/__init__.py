"""Each kind of piece, in characters. A module has its `SIZES`, a `letter` and a `drawing`."""

from functools import cache
from types import ModuleType

from referee.games.scene import CHESSMEN
from referee.views.terminal.console import Colors
from referee.views.terminal.pieces import chessmen, discs
from referee.views.terminal.styled_lines import Line

_INKS = {
    Colors.ALL: {"black": "#000000", "white": "#ffffff"},
    Colors.MANY: {"black": "grey0", "white": "grey100"},
    Colors.FEW: {"black": "black", "white": "bright_white"},
}


def artist_of(kind: str) -> ModuleType:
    return chessmen if kind in CHESSMEN else discs


@cache
def drawing(kind: str, shade: str, ground: str, colors: Colors, size: int, part: int) -> Line:
    """One row of it."""
    inks = _INKS[colors]
    ink, other_ink = inks.get(shade, "red"), inks["white" if shade == "black" else "black"]
    line: Line = artist_of(kind).drawing(kind, ink, other_ink, ground, colors, size, part)
    return line
