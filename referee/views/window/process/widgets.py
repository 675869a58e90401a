"""Text, panels and buttons, laid flat on the window. The unit is a hundredth of its height."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

from pyglet import shapes
from pyglet.graphics import Batch, Group
from pyglet.text import Label

from referee.text import one_line
from referee.views.window.messages import Button
from referee.views.window.process.camera import NARROWEST, Size
from referee.views.window.process.paints import WHITE, Color

_BUTTON = (36, 45, 64, 255)
# On Linux, pyglet looks in no other font for a character that the default one lacks.
_EAST_ASIAN_FONTS = ["Noto Sans CJK SC", "Source Han Sans", "WenQuanYi Zen Hei"]
_LONGEST_LABEL = 60
_PANELS, _SHAPES, _WORDS = range(3)


def fonts_for(text: str) -> list[str] | None:
    return _EAST_ASIAN_FONTS if any(east_asian_width(letter) == "W" for letter in text) else None


class Font(NamedTuple):
    size: float
    color: Color = WHITE
    weight: Literal["normal", "bold"] = "normal"
    anchor: Literal["left", "center", "right"] = "center"


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Widgets:
    def __init__(self, size: Size) -> None:
        self._unit = min(size[1], size[0] / NARROWEST) / 100
        self.width, self.height = size[0] / self._unit, size[1] / self._unit
        self.buttons: dict[Button, Area] = {}
        self._batch = Batch()
        self._parts: list[Label | shapes.ShapeBase] = []
        self._floor = 0

    def draw(self) -> None:
        self._batch.draw()

    def delete(self) -> None:
        for part in self._parts:
            part.delete()

    def button_at(self, x: float, y: float) -> Button | None:
        """At a pixel."""
        x, y = x / self._unit, y / self._unit
        for button, area in self.buttons.items():
            if 0 <= x - area.x <= area.width and 0 <= y - area.y <= area.height:
                return button
        return None

    def button_for(self, key: str) -> Button | None:
        return next((button for button in self.buttons if key in button.keys), None)

    def cover(self) -> None:
        """What is added next lies over all that is there."""
        self._floor += _WORDS + 1

    def text(self, text: str, x: float, y: float, font: Font, room: float = 1000) -> Label:
        """Made smaller if it is wider than the room."""
        label = Label(
            one_line(text),
            font_name=fonts_for(text),
            anchor_x=font.anchor,
            anchor_y="center",
            font_size=max(round(0.75 * font.size * self._unit), 1),
            weight=font.weight,
            color=font.color,
            **self._on(_WORDS),
        )
        if self.width_of(label) > room:
            label.font_size = max(int(label.font_size * room / self.width_of(label)), 1)
        self.move(label, x, y)
        self._parts.append(label)
        return label

    def move(self, label: Label, x: float, y: float) -> None:
        label.position = (round(x * self._unit), round(y * self._unit), 0)

    def width_of(self, *labels: Label) -> float:
        return max(label.content_width for label in labels) / self._unit

    def panel(self, area: Area, color: Color, layer: int = _PANELS) -> None:
        x, y, width, height, radius = (self._unit * length for length in (*area, 1.2))
        self._parts.append(
            shapes.RoundedRectangle(x, y, width, height, radius, color=color, **self._on(layer))
        )

    def chip(self, x: float, y: float, color: Color, rim: Color, rim_width: float) -> None:
        for radius, paint, layer in ((2.4 + rim_width, rim, _SHAPES), (2.4, color, _WORDS)):
            lengths = (self._unit * x, self._unit * y, self._unit * radius)
            self._parts.append(shapes.Circle(*lengths, 40, paint, **self._on(layer)))

    def row(
        self, buttons: Sequence[Button], x: float, y: float, size: float, anchor: float
    ) -> float:
        """`anchor` is the share of its width that lies left of x. Returns the width."""
        words = [one_line(button.label, _LONGEST_LABEL) for button in buttons]
        length = sum(max(0.6 * len(each) + 1.6, 4.8) + 0.5 for each in words)  # about, in sizes
        size = min(size, (self.width - 14) / (length or 1))
        labels = [self.text(each, 0, 0, Font(size)) for each in words]
        widths = [max(self.width_of(label) + 1.6 * size, 4.8 * size) for label in labels]
        total = sum(widths) + size / 2 * (len(widths) - 1)
        x -= anchor * total
        for button, label, width in zip(buttons, labels, widths, strict=True):
            self.button(button, label, Area(x, y, width, 2.5 * size))
            x += width + size / 2
        return total

    def button(self, button: Button, label: Label, area: Area) -> None:
        self.move(label, area.x + area.width / 2, area.y + area.height / 2)
        self.buttons[button] = area
        self.panel(area, _BUTTON, _SHAPES)

    def _on(self, layer: int) -> dict[str, Any]:
        return {"batch": self._batch, "group": Group(self._floor + layer)}
