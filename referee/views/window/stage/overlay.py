"""The words and buttons over the board: the players, the turn, a question, and the help."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pyglet import shapes
from pyglet.graphics import Batch, Group
from pyglet.text import Label

from referee.views.window.messages import Button, Picture, Player, Question
from referee.views.window.stage.camera import Size

Color = tuple[int, int, int, int]
_TEXT, _FAINT, _GOLD = (240, 240, 236, 255), (190, 198, 212, 255), (255, 205, 84, 255)
_PANEL, _SOLID, _BUTTON = (12, 15, 22, 205), (12, 15, 22, 245), (36, 45, 64, 255)
_CHIPS = ((240, 232, 212, 255), (16, 16, 18, 255))
_MARGIN = 2.2

HELP = Button("Help (H)", "help", ("H", "F1"))
_CAMERA_HELP = [
    ("Arrows, right-drag", "Rotate"),
    ("Z  X, wheel", "Zoom in and out"),
    ("Middle-drag", "Change distance, and turn"),
    ("W  A  S  D", "Move the focus"),
    ("Q  E", "Lower and raise the focus"),
    ("R", "Back to the first view"),
    ("F", "Full screen"),
    ("H", "Hide this help"),
]
_KEY_NAMES = {"PAGEUP": "Page Up", "PAGEDOWN": "Page Down"}


class _Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Overlay:
    """One arrangement, made anew for each change. Its unit is a hundredth of the height."""

    def __init__(self, size: Size, pale_seat: int) -> None:
        self._unit = min(size[1], size[0] / 1.35) / 100
        self._width, self._height = size[0] / self._unit, size[1] / self._unit
        self._pale_seat = pale_seat
        self._batch = Batch()
        self._parts: list[Any] = []
        self._buttons: list[tuple[_Area, Button]] = []
        self._layer = 0

    def draw(self) -> None:
        self._batch.draw()

    def delete(self) -> None:
        for part in self._parts:
            part.delete()

    def button_at(self, x: float, y: float) -> Button | None:
        x, y = x / self._unit, y / self._unit
        for area, button in self._buttons:
            if 0 <= x - area.x <= area.width and 0 <= y - area.y <= area.height:
                return button
        return None

    def button_for(self, key: str) -> Button | None:
        return next((button for _, button in self._buttons if key in button.keys), None)

    def add_hint(self, text: str) -> None:
        self._row((Button(text, ""),), self._width / 2, _MARGIN, 2.4, 0.5)

    def add_picture(self, picture: Picture) -> None:
        cards = [
            self._card(seat, player, seat == picture.to_move)
            for seat, player in enumerate(picture.players)
        ]
        room = self._width - 2 * max(cards, default=0) - 4 * _MARGIN
        self._text(picture.title, self._width / 2, self._height - 5, 2.6, _FAINT, "center", room)
        self._row((HELP,), _MARGIN, _MARGIN, 1.9, 0)
        self._row(picture.buttons, self._width - _MARGIN, _MARGIN, 1.9, 1)
        if picture.status:
            # Between the buttons if it fits there, or else above them.
            is_result = picture.to_move is None
            label = self._text(
                picture.status,
                self._width / 2,
                0,
                3.1,
                _GOLD if is_result else _TEXT,
                "center",
                self._width - 12,
                True,
            )
            width = label.content_width / self._unit + 5
            left = (self._width - width) / 2
            is_crowded = any(a.x < left + width and a.x + a.width > left for a, _ in self._buttons)
            bottom = 8 if is_crowded else 1.4
            label.y = round((bottom + 3.2) * self._unit)
            self._panel(_Area(left, bottom, width, 6.4), _PANEL)
        if picture.notes:
            self._list(picture.notes)

    def add_question(self, question: Question) -> None:
        """Only its own buttons can be pressed."""
        self._layer, self._buttons = self._layer + 3, []
        x, y = self._width / 2, self._height / 2
        heading = self._text(question.text, x, y + 5, 3.6, _TEXT, "center", self._width - 14, True)
        answers = self._row(question.answers, x, y - 8, 2.9, 0.5)
        width = max(answers, heading.content_width / self._unit) + 10
        self._panel(_Area(x - width / 2, y - 12, width, 24), _SOLID)

    def add_help(self, moving: str, buttons: Sequence[Button]) -> None:
        self._layer += 3
        keyed = [
            (", ".join(_KEY_NAMES.get(key, key.title()) for key in button.keys), button.label)
            for button in buttons
            if button.keys
        ]
        rows = [*([tuple(moving.split(": "))] if moving else []), *keyed, *_CAMERA_HELP]
        x, top = self._width / 2, (self._height + 4.6 * len(rows)) / 2
        for number, (keys, effect) in enumerate(rows):
            self._text(keys, x - 2, top - 4.6 * (number + 0.5), 2.5, _GOLD, "right")
            self._text(effect, x + 2, top - 4.6 * (number + 0.5), 2.5, _TEXT, "left")
        height = 4.6 * len(rows) + 7
        self._panel(_Area(x - 45, (self._height - height) / 2, 90, height), _SOLID)

    def _card(self, seat: int, player: Player, is_on_move: bool) -> float:
        """In a top corner. Returns its width."""
        y, room = self._height - _MARGIN - 10.5, self._width * 0.3 - 11
        name = self._text(
            player.name, 0, y + 7, 3.1, _GOLD if is_on_move else _TEXT, "left", room, True
        )
        detail = self._text(player.detail, 0, y + 2.8, 2.3, _FAINT, "left", room)
        width = max(name.content_width, detail.content_width) / self._unit + 11
        x = self._width - _MARGIN - width if seat else _MARGIN
        name.x = detail.x = round((x + 8.6) * self._unit)
        self._panel(_Area(x, y, width, 10.5), _PANEL)
        rim, chip = _GOLD if is_on_move else _FAINT, _CHIPS[seat != self._pale_seat]
        for radius, color, above in ((3 if is_on_move else 2.6, rim, 1), (2.4, chip, 2)):
            at = [self._unit * length for length in (x + 4.5, y + 5.25, radius)]
            self._keep(shapes.Circle(at[0], at[1], at[2], 40, color, **self._on_layer(above)))
        return width

    def _list(self, lines: Sequence[str]) -> None:
        x, top = self._width / 2, self._height / 2 + 3.5 * len(lines)
        labels = [
            self._text(
                line,
                x,
                top - 7 * n - 3.5,
                4.4 if n == 0 else 3.4,
                _TEXT if n else _GOLD,
                "center",
                self._width - 20,
                True,
            )
            for n, line in enumerate(lines)
        ]
        width = max(label.content_width for label in labels) / self._unit + 10
        self._panel(
            _Area(x - width / 2, top - 7 * len(lines) - 2.5, width, 7 * len(lines) + 5), _PANEL
        )

    def _row(
        self, buttons: Sequence[Button], x: float, y: float, size: float, anchor: float
    ) -> float:
        """`anchor` is the share of its width that lies left of x. Returns the width."""
        room = self._width / max(len(buttons), 2) - 12
        labels = [
            self._text(b.label, 0, y + 1.25 * size, size, _TEXT, "center", room) for b in buttons
        ]
        widths = [
            max(label.content_width / self._unit + 1.6 * size, 4.8 * size) for label in labels
        ]
        total = sum(widths) + size / 2 * (len(widths) - 1)
        x -= anchor * total
        for button, label, width in zip(buttons, labels, widths, strict=True):
            label.x = round((x + width / 2) * self._unit)
            self._panel(area := _Area(x, y, width, 2.5 * size), _BUTTON, 1)
            self._buttons.append((area, button))
            x += width + size / 2
        return total

    def _panel(self, area: _Area, color: Color, above: int = 0) -> None:
        x, y, width, height = (self._unit * length for length in area)
        self._keep(
            shapes.RoundedRectangle(
                x, y, width, height, 1.2 * self._unit, color=color, **self._on_layer(above)
            )
        )

    def _text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        anchor: Literal["left", "center", "right"],
        room: float = 1000,
        is_bold: bool = False,
    ) -> Label:
        """Made smaller if it is wider than the room."""
        label = Label(
            text,
            round(x * self._unit),
            round(y * self._unit),
            anchor_x=anchor,
            anchor_y="center",
            font_size=max(round(0.75 * size * self._unit), 1),
            weight="bold" if is_bold else "normal",
            color=color,
            **self._on_layer(2),
        )
        if label.content_width > room * self._unit:
            label.font_size = max(int(label.font_size * room * self._unit / label.content_width), 1)
        self._keep(label)
        return label

    def _on_layer(self, above: int) -> dict[str, Any]:
        return {"batch": self._batch, "group": Group(self._layer + above)}

    def _keep(self, part: object) -> None:
        self._parts.append(part)
