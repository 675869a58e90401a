"""What lies over the board: the players, the turn, a question, the podium and the help."""

from collections.abc import Sequence

from referee.text import counted, one_line
from referee.views.diagram import Offer
from referee.views.window.messages import Button, Picture, Player, Question
from referee.views.window.process.menu import ACROSS, DOWN, Menu, button_for, fit_in_a_row
from referee.views.window.process.paints import WHITE, rgb
from referee.views.window.process.widgets import Area, Font, Widgets

_FAINT, _GOLD = (190, 198, 212, 255), (255, 205, 84, 255)
_GLASS, _SOLID = (12, 15, 22, 205), (12, 15, 22, 245)
_MARGIN = 2.2

HELP = Button("Help (H)", "help", ("H", "F1"))
CANCEL = Button("Cancel", "cancel", ("ESCAPE",))
CHOOSE = Button("Choose a move… (Enter)", "choose", ("ENTER",))
PAGES = {Button("Back", "back", ("PAGEUP",)): -1, Button("More", "more", ("PAGEDOWN",)): 1}
_CAMERA_HELP = [
    ("Arrows, right-drag", "Rotate"),
    ("Z  X, wheel", "Zoom in and out"),
    ("Middle-drag, or right and left", "Change distance, and turn"),
    ("W  A  S  D", "Move the focus"),
    ("Q  E", "Lower and raise the focus"),
    ("R", "Back to the first view"),
    ("F", "Full screen"),
    ("Esc", "Leave"),
    ("H", "Hide this help"),
]


class Overlay(Widgets):
    """One arrangement, made anew for each change."""

    _above_status = 9.0

    def add_hint(self, text: str) -> None:
        self.row((Button(text, ""),), self.width / 2, _MARGIN, 2.4, 0.5)
        self.buttons.clear()

    def add_picture(self, picture: Picture) -> None:
        shades = list(picture.diagram.shades.values())
        cards = [
            self._card(seat, player, seat == picture.to_move, shades[seat])
            for seat, player in enumerate(picture.players)
        ]
        room = self.width - 2 * max(cards, default=0) - 4 * _MARGIN
        self.text(picture.title, self.width / 2, self.height - 5, Font(2.6, _FAINT), room)
        self.text(picture.aside, self.width / 2, self.height - 9, Font(2.2, _FAINT), room)
        self.row((HELP,), _MARGIN, _MARGIN, 1.9, 0)
        taken = self.row(picture.buttons, self.width - _MARGIN, _MARGIN, 1.9, 1)
        if picture.status:
            self._status(picture.status, picture.to_move is None, max(taken, 12))
        if picture.notes:
            self._notes(picture.notes)

    def add_moves(self, offers: Sequence[Offer]) -> None:
        """Those that need no further click on the board."""
        buttons = list(map(button_for, offers)) if fit_in_a_row(offers) else [CHOOSE]
        self.row(buttons, self.width / 2, self._above_status, 2.6, 0.5)

    def add_menu(self, menu: Menu) -> None:
        self.cover()
        self.buttons.clear()
        x, y, width = self.width / 2, self.height / 2, 28
        heading = Font(3.4, _GOLD if menu.typed else WHITE, "bold")
        self.text(
            menu.typed[-60:] + "_" if menu.typed else "Type a move, or click one",
            x,
            y + 29,
            heading,
            110,
        )
        count = f"{counted(len(menu.matches), 'move')} · page {menu.page + 1:,} of {menu.pages:,}"
        self.text(count, x, y + 23.5, Font(2.2, _FAINT))
        for number, button in enumerate(menu.buttons):
            row, column = divmod(number, ACROSS)
            left, bottom = x + (width + 1) * (column - ACROSS / 2), y + 7.5 * (DOWN / 2 - 0.8 - row)
            font = Font(2.6, _GOLD if button.keys else WHITE)
            label = self.text(one_line(button.label, 40), 0, 0, font, width - 2)
            self.button(button, label, Area(left + 0.5, bottom, width, 6.5))
        self.row([*(PAGES if menu.pages > 1 else ()), CANCEL], x, y - 30, 2.6, 0.5)
        self._middle_panel(ACROSS * (width + 1) + 6, 68)

    def add_question(self, question: Question) -> None:
        """Only its own buttons can be pressed."""
        self.cover()
        self.buttons.clear()
        x, y = self.width / 2, self.height / 2
        heading = self.text(question.text, x, y + 5, Font(3.6, WHITE, "bold"), self.width - 14)
        answers = self.row(question.answers, x, y - 8, 2.9, 0.5)
        self._middle_panel(max(answers, self.width_of(heading)) + 10, 24)

    def add_help(self, picture: Picture) -> None:
        self.cover()
        lengths = {len(offer.path) for offer in picture.offers}
        rows = [("Click", "Play on a marked cell")] * (1 in lengths)
        rows += [("Drag, or click twice", "Move a piece")] * (2 in lengths)
        rows += [("Click each cell in turn", "Make a longer move")] * (max(lengths, default=0) > 2)
        for button in (button for button in picture.buttons if button.keys):
            keys = ", ".join(key.replace("PAGE", "PAGE ").title() for key in button.keys)
            rows.append((keys, button.label))
        rows += _CAMERA_HELP
        for number, (keys, effect) in enumerate(rows):
            x, y = self.width / 2, self.height / 2 + 4.6 * ((len(rows) - 1) / 2 - number)
            self.text(keys, x - 2, y, Font(2.5, _GOLD, anchor="right"))
            self.text(effect, x + 2, y, Font(2.5, anchor="left"))
        self._middle_panel(90, 4.6 * len(rows) + 7)

    def _card(self, seat: int, player: Player, is_on_move: bool, shade: str) -> float:
        """In a top corner. Returns its width."""
        y, room = self.height - _MARGIN - 10.5, self.width * 0.3 - 11
        ink = _GOLD if is_on_move else WHITE
        name = self.text(player.name, 0, 0, Font(3.1, ink, "bold", "left"), room)
        detail = self.text(player.detail, 0, 0, Font(2.3, _FAINT, anchor="left"), room)
        note = self.text(player.note, 0, 0, Font(2.3, anchor="left"), room)
        width, extra = self.width_of(name, detail, note) + 11, 3.6 * bool(player.note)
        x = self.width - _MARGIN - width if seat else _MARGIN
        for label, height in ((name, 7), (detail, 2.8), (note, -0.8)):
            self.move(label, x + 8.6, y + height)
        self.panel(Area(x, y - extra, width, 10.5 + extra), _GLASS)
        rim = (_GOLD, 0.6) if is_on_move else (_FAINT, 0.2)
        self.chip(x + 4.5, y + 5.25, (*rgb(shade), 255), *rim)
        return width

    def _status(self, text: str, is_result: bool, buttons_width: float) -> None:
        """Between the buttons, or above them if there are many."""
        between = self.width - 2 * (buttons_width + 2 * _MARGIN)
        bottom, room = (1.4, between) if between > 75 else (8, self.width - 2 * _MARGIN)
        self._above_status = bottom + 7.6
        font = Font(3.1, _GOLD if is_result else WHITE, "bold")
        width = self.width_of(self.text(text, self.width / 2, bottom + 3.2, font, room - 5)) + 5
        self.panel(Area((self.width - width) / 2, bottom, width, 6.4), _GLASS)

    def _notes(self, lines: Sequence[str]) -> None:
        labels = []
        for number, line in enumerate(lines):
            font = Font(3.4, WHITE, "bold") if number else Font(4.4, _GOLD, "bold")
            y = self.height / 2 + 7 * ((len(lines) - 1) / 2 - number)
            labels.append(self.text(line, self.width / 2, y, font, self.width - 20))
        self._middle_panel(self.width_of(*labels) + 10, 7 * len(lines) + 5)

    def _middle_panel(self, width: float, height: float) -> None:
        self.panel(
            Area((self.width - width) / 2, (self.height - height) / 2, width, height), _SOLID
        )
