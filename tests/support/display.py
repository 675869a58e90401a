"""A virtual X display, worked with xdotool and seen through its framebuffer."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np

from referee.games.scene import CHESSMEN
from referee.views.diagram import first_diagram
from referee.views.window.process.board import FRAME, Board
from referee.views.window.process.rig import home_camera
from tests.support.commands import eventually

SCREEN = (500, 360)  # small, since every pixel is drawn by the processor
SIZE = (400, 288)  # of the window, which opens at the top left


class Display:
    def __init__(self, folder, *flags):
        self._folder = Path(folder)
        screen = "{}x{}x24".format(*SCREEN)
        self._server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                screen,
                "-fbdir",
                folder,
                "-noreset",
                *flags,
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.name = f":{int(self._server.stdout.readline())}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.communicate()

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env={**os.environ, "DISPLAY": self.name},
            capture_output=True,
            text=True,
            timeout=60,
        ).stdout

    def title(self):
        return self.do("search", "--name", "^referee", "getwindowname")

    def await_title(self, text):
        eventually(lambda: text in self.title())

    def close_window(self):
        """As a window manager asks, when its button is pressed."""
        from pyglet.libs.x11 import xlib

        window = int(self.do("search", "--name", "^referee"))
        connection, event = xlib.XOpenDisplay(self.name.encode()), xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, window, 32
        message.message_type = xlib.XInternAtom(connection, b"WM_PROTOCOLS", False)
        message.data.l[0] = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", False)
        xlib.XSendEvent(connection, window, False, 0, event)
        xlib.XCloseDisplay(connection)

    def pixels(self):
        """The window's, as rows of red, green and blue. The file is in xwd's format."""
        data = (self._folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        image = np.frombuffer(data, np.uint8, offset=header[0] + 12 * header[19])
        return image.reshape(SCREEN[1], -1, 4)[: SIZE[1], : SIZE[0], 2::-1].astype(int)

    def colour_at(self, spot):
        return self.pixels()[spot[1], spot[0]]


def pixel(camera, point, size):
    x, y, _, w = camera.matrix(size) @ [*point, 1]
    return (x / w + 1) * size[0] / 2, (y / w + 1) * size[1] / 2


def board_of(game):
    return Board(first_diagram(game).scene)


def home_of(game, size=SIZE):
    is_flat = first_diagram(game).scene.token not in CHESSMEN
    return home_camera(is_flat, board_of(game).outline(FRAME, 0), 0, size)


def place_of(game, name):
    """Of a cell with this id, or of a grid's square with this name."""
    places = first_diagram(game).places
    return places.get(name) or (game.ranks.index(name[1]), game.files.index(name[0]))


def spot(game, name, height=0.0):
    """Where a cell is in the window, in the first view."""
    point = board_of(game).centre(place_of(game, name)) + np.array([0, height, 0])
    x, y = pixel(home_of(game), point, SIZE)
    return round(x), round(SIZE[1] - y)
