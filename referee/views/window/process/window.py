"""The window itself: it takes the newest picture, and turns keys and clicks into moves."""

import queue
from collections.abc import Callable
from time import monotonic

import pyglet
from pyglet import gl
from pyglet.window import BaseWindow, NoSuchConfigException, key, mouse

from referee.games.scene import stands_up
from referee.views.diagram import Diagram, Offer
from referee.views.window.messages import Button, Picture, Question
from referee.views.window.process.camera import Camera, Ray
from referee.views.window.process.hand import Hand
from referee.views.window.process.menu import Menu, button_for, fit_in_a_row
from referee.views.window.process.overlay import CANCEL, CHOOSE, HELP, PAGES, Overlay
from referee.views.window.process.rig import KEYS, Rig
from referee.views.window.process.table import Table

_SHARE_OF_SCREEN = 0.8
_LONGEST_STEP = 0.25  # seconds; after a stall, things carry on from where they were
_LEAVE = Button("Leave", "leave", ("ENTER",))
_REALLY = Question("Leave this game?", (_LEAVE, Button("Play on", "cancel", ("ESCAPE",))))


def new_window(size: tuple[int, int] | None = None) -> BaseWindow:
    screen = pyglet.display.get_display().get_default_screen()
    width, height = size or (
        int(_SHARE_OF_SCREEN * n / screen.get_scale()) for n in (screen.width, screen.height)
    )
    try:
        config = screen.get_best_config(_config(samples=4))
    except NoSuchConfigException:  # edges will be jagged
        config = screen.get_best_config(_config(samples=0))
    window: BaseWindow = pyglet.window.Window(
        width, height, "referee", resizable=True, config=config
    )
    window.set_minimum_size(320, 240)
    return window


def _config(samples: int) -> gl.Config:
    return gl.Config(  # type: ignore[abstract]  # pyglet documents it as a template
        double_buffer=True,
        depth_size=24,
        sample_buffers=int(samples > 0),
        samples=samples,
        major_version=3,
        minor_version=3,
    )


class Stage:
    def __init__(
        self,
        window: BaseWindow,
        first: Diagram,
        pictures: "queue.SimpleQueue[Picture]",
        send: Callable[[str], None],
    ) -> None:
        self._window, self._pictures, self._send = window, pictures, send
        self._table = table = Table(first)
        self._hand = Hand(table.board, table.pieces)
        self._picture = Picture("", first)
        self.rig = Rig(self._home())
        self._question: Question | None = None
        self._menu: Menu | None = None
        self._shows_help = self._is_right_down = False
        self._overlay = Overlay(window.get_size())
        self._arranged_for: object = None
        self._began = self._drawn_at = monotonic()
        window.push_handlers(self)

    def run(self) -> None:
        """Until the window is closed."""
        pyglet.app.run()

    def on_draw(self) -> None:
        now, size = monotonic(), self._window.get_size()
        step, self._drawn_at = min(now - self._drawn_at, _LONGEST_STEP), now
        if not self._pictures.empty():
            while not self._pictures.empty():
                picture = self._pictures.get()
            self._take(picture)
        if not all(size):  # minimised
            return
        if (home := self._home()) != self.rig.home:  # the board or the window has a new shape
            self.rig.go_home(home)
        self.rig.advance(step)
        self._table.pieces.advance(step)
        self._table.draw(self._window, self.rig.camera, self._hand.marks, now - self._began)
        self._arrange()
        self._overlay.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name, was_flying = key.symbol_string(symbol), self.rig.is_flying
        self.rig.land()
        self._arrange()
        if self._menu:  # letters are typed, and steer nothing
            if button := self._overlay.button_for(name):
                self._press(button)
        elif name in KEYS:
            self.rig.press(name)
        elif name == "R":
            self.rig.go_home(self._home())
        elif name in HELP.keys or (name == "ESCAPE" and self._shows_help):
            self._shows_help = not self._shows_help
        elif not was_flying and (button := self._overlay.button_for(name)):
            self._press(button)
        elif name == "ESCAPE" and not (was_flying or self._window.fullscreen):
            self._escape()
        return True  # or pyglet would close the window at every Escape

    def on_text(self, text: str) -> None:
        if self._menu and text.isprintable():
            self._menu = self._menu.with_typed(self._menu.typed + text)

    def on_text_motion(self, motion: int) -> None:
        if self._menu and motion == key.MOTION_BACKSPACE:
            self._menu = self._menu.with_typed(self._menu.typed[:-1])

    def _escape(self) -> None:
        """It puts down a held piece first, and asks before it abandons a game."""
        if self._hand.path:
            self._take(self._picture)
        elif self._picture.offers:
            self._question = _REALLY
        else:
            self._press(_LEAVE)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.rig.release(name := key.symbol_string(symbol))
        # Not on the press: X replaces the window, and the key would count as held from then on.
        is_toggled = name in ("F", "F11") or (name == "ESCAPE" and self._window.fullscreen)
        if is_toggled and not self._menu:
            self._window.set_fullscreen(not self._window.fullscreen)

    def on_deactivate(self) -> None:
        self.rig.release(*KEYS)
        self._is_right_down = False

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self.rig.is_flying:
            self.rig.land()
        elif button != mouse.LEFT or self._is_right_down:
            self._is_right_down |= button == mouse.RIGHT
        elif self._shows_help:
            self._shows_help = False
        elif pressed := self._overlay.button_at(x, y):
            self._press(pressed)
        elif not (self._question or self._menu):
            self._make(self._hand.press(self._ray(x, y)))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._make(self._hand.release(self._ray(x, y)))
        elif button == mouse.RIGHT:
            self._is_right_down = False

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._hand.move(self._ray(x, y))

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        height = self._window.height
        has_both = buttons & mouse.RIGHT and buttons & mouse.LEFT and not self._hand.is_dragging
        if buttons & mouse.MIDDLE or has_both:
            self.rig.pull(dx / height, dy / height)
        elif buttons & mouse.RIGHT:
            self.rig.rotate(dx / height, dy / height)
        self._hand.move(self._ray(x, y))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        self.rig.land()
        self.rig.scroll(up)

    def _ray(self, x: float, y: float) -> Ray:
        return self.rig.camera.ray(x, y, self._window.get_size())

    def _home(self) -> Camera:
        return self._table.home(self._picture.facing, self._window.get_size())

    def _take(self, picture: Picture) -> None:
        self._picture, self._question, self._menu = picture, None, None
        table, colors = self._table, list(picture.diagram.shades)
        table.show(picture.diagram)
        self._hand = Hand(table.board, table.pieces, picture.offers, colors[picture.to_move or 0])
        words = picture.question.text if picture.question else picture.status
        self._window.set_caption(f"referee: {words}" if words else "referee")

    def _make(self, chosen: tuple[Offer, ...]) -> None:
        if len(chosen) == 1:
            self._press(button_for(chosen[0]))
        elif not fit_in_a_row(chosen):
            self._menu = Menu(chosen)
        elif chosen:
            is_promotion = all(stands_up(offer.label.lower()) for offer in chosen)
            answers = (*map(button_for, chosen), CANCEL)
            self._question = Question("Promote to" if is_promotion else "Which move?", answers)

    def _press(self, button: Button) -> None:
        if button == HELP:
            self._shows_help = True
        elif button == CHOOSE:
            self._menu = Menu(self._hand.complete)
        elif self._menu and button in PAGES:
            self._menu = self._menu.turned(PAGES[button])
        elif button.action == CANCEL.action:
            self._take(self._picture)
        elif button == _LEAVE:
            pyglet.app.exit()
        else:
            self._question, self._menu = None, None
            self._picture = self._picture._replace(question=None)
            self._hand.withdraw()  # until the picture that answers it
            self._send(button.action)
        self._arrange()

    def _arrange(self) -> None:
        size, picture, moves = self._window.get_size(), self._picture, self._hand.complete
        question = self._question or picture.question
        state = (size, picture, moves, question, self._menu, self._shows_help, self.rig.is_flying)
        if state == self._arranged_for:
            return
        before, self._arranged_for = self._overlay, state
        self._overlay = overlay = Overlay(size)
        if self.rig.is_flying:
            overlay.add_hint("Click to begin")
        else:
            overlay.add_picture(picture)
            overlay.add_moves(() if self._menu else moves)
        if self._shows_help:
            overlay.add_help(picture)
        elif self._menu:
            overlay.add_menu(self._menu)
        elif question and not self.rig.is_flying:
            overlay.add_question(question)
        before.delete()  # last, so that its fonts stay loaded
