"""Frames a second in the 3D window, with every piece on the board. It needs a display.

For software rendering: xvfb-run -s '-screen 0 1920x1080x24' scripts/bench window
"""

import queue
from statistics import median
from time import perf_counter, process_time

import pyglet

pyglet.options.debug_gl = False
pyglet.options.vsync = False

from benchmarks.common import sized
from referee.games import History, find_game
from referee.views.diagram import diagram_of
from referee.views.window.pictures import picture_of
from referee.views.window.process.window import Stage, new_window

SIZES = sized([(1280, 720), (1920, 1080)], [(320, 240)])
FRAMES = sized(60, 2)


def fullest(name: str) -> History:
    history = History(find_game(name))
    while name in ("reversi", "hex") and history.legal:
        history.push(history.legal[0])
    return history


def measure(history: History, size: tuple[int, int]) -> str:
    window, pictures = new_window(size), queue.SimpleQueue()
    stage = Stage(window, diagram_of(history), pictures, print)
    pictures.put(picture_of("Benchmark", history, ("One", "Two"), "Measuring"))
    stage.rig.land()
    times = []
    for _ in range(2 * FRAMES):  # the first half compiles the shaders, and lands the camera
        wall, cpu = perf_counter(), process_time()
        window.dispatch_events()
        stage.on_draw()
        window.flip()
        pyglet.gl.glFinish()
        times.append((perf_counter() - wall, process_time() - cpu))
    wall, cpu = map(median, zip(*times[FRAMES:], strict=True))
    renderer = window.context.get_info().get_renderer()
    window.close()
    return f"{1 / wall:.1f} frames a second, {1000 * cpu:.0f} ms of CPU each, on {renderer}"


for name in ("chess", "reversi", "kalah", "hex"):
    for size in SIZES:
        print(f"{name}, {size[0]}x{size[1]}: {measure(fullest(name), size)}", flush=True)
