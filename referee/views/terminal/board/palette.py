"""The colours of a board, for a terminal that has so many."""

from functools import cache
from typing import NamedTuple

from rich.color import Color, blend_rgb

from referee.games.scene import Ground
from referee.views.diagram import NEUTRAL, PAINTS
from referee.views.terminal.console import Colors


class Palette(NamedTuple):
    """Cells are middle tones, since a piece has no outline."""

    colors: Colors
    is_chequered: bool  # so plainly that empty squares need no dot
    light: str
    dark: str
    touched_light: str
    touched_dark: str
    table: str  # between the cells
    hole: str
    block: str  # that belongs to nobody
    dot: str  # on an empty cell; also lines and labels

    def ink(self, shade: str) -> str:
        return _INKS[self.colors][shade]

    def against(self, shade: str) -> str:
        """For text on that ink."""
        return self.ink("white" if shade in ("black", "red", "blue", "purple") else "black")

    def tint(self, shade: str, is_hole: bool = False) -> str:
        """Of a cell that belongs to a colour, on which that colour's pieces still show."""
        if self.colors == Colors.ALL and is_hole:
            return _blend(self.hole, PAINTS[shade], 0.15 if shade == "white" else 0.35)
        if self.colors == Colors.ALL:
            return _blend(self.light if shade == "black" else self.hole, PAINTS[shade], 0.45)
        if is_hole and shade == "white":  # a white count would not show
            return self.hole
        return _TINTS[self.colors][shade]

    @property
    def alert(self) -> str:
        return {Colors.ALL: "#d9402f", Colors.MANY: "red3"}.get(self.colors, "red")

    @property
    def mark(self) -> str:
        return {Colors.ALL: "bold #ffe680", Colors.MANY: "bold wheat1"}.get(self.colors, "black")

    def bold(self, ink: str) -> str:
        """With few colours, bold black would be grey."""
        return f"bold {ink}" if self.colors > Colors.FEW else ink


def _named(colors: str) -> list[str]:
    return [f"color({name})" if name.isdigit() else name for name in colors.split()]


def _by_shade(colors: str) -> dict[str, str]:
    shades = ("black", "white", "red", "yellow", "blue", "green", "orange", "purple", NEUTRAL)
    return dict(zip(shades, _named(colors), strict=True))


# Left to find the nearest colour, a terminal would make two tints the same.
_GROUNDS = {
    ("felt", Colors.ALL): "#1f7a43 #23884b #c9a227 #c9a227 #185f35 #0f4224 #0c361d #4fae76",
    ("felt", Colors.MANY): "29 35 178 178 23 22 235 78",
    ("felt", Colors.FEW): "2 2 3 3 6 8 8 0",
    ("wood", Colors.ALL): "#b8926a #94704c #a9a83f #8b8c2c #a07a50 #5c4027 #4a331e #3d2a18",
    ("wood", Colors.MANY): "137 94 142 100 137 94 237 235",
    ("wood", Colors.FEW): "6 2 3 3 2 8 8 0",
    ("slate", Colors.ALL): "#4c5872 #414c63 #2f918b #28807b #36425e #1b2130 #1b2130 #a5b0c6",
    ("slate", Colors.MANY): "240 239 30 23 238 234 234 250",
    ("slate", Colors.FEW): "8 8 6 6 4 8 0 7",
}
_INKS = {
    Colors.ALL: PAINTS | {"black": "#000000", "white": "#ffffff", "blue": "#4d9bff"},
    Colors.MANY: _by_shade("16 231 203 220 75 77 208 141 248"),
    Colors.FEW: _by_shade("0 15 9 11 12 10 3 13 7"),
}
_TINTS = {
    Colors.MANY: _by_shade("238 245 88 100 25 28 130 55 241"),
    Colors.FEW: _by_shade("8 7 1 3 4 2 1 5 8"),
}


@cache
def palette(ground: Ground, colors: Colors) -> Palette:
    named = _named(_GROUNDS[ground, colors]) if colors else [""] * 8
    return Palette(colors, ground == "wood", *named)


@cache
def _blend(first: str, second: str, share: float) -> str:
    one, other = (Color.parse(each).get_truecolor() for each in (first, second))
    return blend_rgb(one, other, share).hex
