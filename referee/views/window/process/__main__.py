"""Pickled pictures in, pickled actions out. It leaves as soon as its input closes."""

import os
import pickle
import queue
import sys
import threading
from contextlib import suppress

from referee.pipes import unpickled
from referee.text import one_line
from referee.views.window.messages import CouldNotOpen, FromWindow, Opened, Picture

# By name, since most of pyglet cannot even be imported without OpenGL.
_CAUSES = {
    "NoSuchDisplayException": "there is no display",
    "NoSuchConfigException": "this display has no OpenGL 3.3",
    "ContextException": "this display has no OpenGL 3.3",
    "ConfigException": "this display has no OpenGL 3.3",
    "GLXInfoException": "this display has no OpenGL 3.3",
    "ImportError": "OpenGL, or a library that it needs, is not installed",
}

_output = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)  # graphics drivers print


def _send(message: FromWindow) -> None:
    with suppress(OSError):
        pickle.dump(message, _output)
        _output.flush()


def _read(pictures: "queue.SimpleQueue[Picture]") -> None:
    for picture in unpickled(sys.stdin.buffer):
        pictures.put(picture)
    os._exit(0)


def _run() -> None:
    table = pickle.load(sys.stdin.buffer)
    pictures: queue.SimpleQueue[Picture] = queue.SimpleQueue()
    threading.Thread(target=_read, args=(pictures,), daemon=True).start()

    import pyglet

    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    pyglet.options.dpi_scaling = "scaled"  # so that the mouse is in the framebuffer's own pixels
    from referee.views.window.process.window import Stage, new_window

    stage = Stage(new_window(), table, pictures, _send)
    _send(Opened())
    stage.run()


try:
    _run()
except Exception as error:
    kind, detail = type(error).__name__, one_line(str(error), 200).rstrip(".")
    detail *= kind != "NoSuchDisplayException"  # which says only: Cannot connect to "None"
    _send(CouldNotOpen(f"{_CAUSES.get(kind, kind)}{f' ({detail})' if detail else ''}"))
os._exit(0)  # the reader may still hold the lock on standard input
