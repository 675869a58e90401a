"""The names of the columns and rows, lying on the board's frame."""

from math import cos, pi, radians

from pyglet import gl
from pyglet.graphics import Batch
from pyglet.math import Mat4, Vec3
from pyglet.text import Label
from pyglet.window import BaseWindow

from referee.games.scene import Scene
from referee.views.window.process.board import FRAME, Board
from referee.views.window.process.camera import Camera

_POINTS_A_SQUARE = 100
_INK = (226, 196, 138, 255)


class Lettering:
    def __init__(self, scene: Scene, board: Board) -> None:
        self._batch = Batch()
        self._labels = []
        edge_x, edge_z = (half - 0.47 * FRAME for half in board.half_size)
        for side in (1, -1):
            spots = [(board.centre((0, n))[0], side * edge_z) for n in range(board.columns)]
            spots += [(-side * edge_x, board.centre((n, 0))[2]) for n in range(board.rows)]
            for name, (x, z) in zip((*scene.columns, *scene.rows), spots, strict=True):
                label = Label(
                    name,
                    _POINTS_A_SQUARE * x,
                    -_POINTS_A_SQUARE * z,
                    anchor_x="center",
                    anchor_y="center",
                    font_size=22,
                    weight="bold",
                    color=_INK,
                    batch=self._batch,
                )
                self._labels.append(label)

    def draw(self, window: BaseWindow, camera: Camera) -> None:
        rotation = 0 if cos(radians(camera.yaw)) >= 0 else 180  # never upside down
        for label in self._labels if self._labels[0].rotation != rotation else ():
            label.rotation = rotation
        flat = window.projection
        window.projection = Mat4(*camera.matrix(window.get_size()).T.ravel())
        window.view = (
            Mat4.from_translation(Vec3(0, 0.01, 0))
            @ Mat4.from_rotation(-pi / 2, Vec3(1, 0, 0))
            @ Mat4.from_scale(Vec3(1, 1, 1) / _POINTS_A_SQUARE)
        )
        gl.glEnable(gl.GL_DEPTH_TEST)
        self._batch.draw()
        gl.glDisable(gl.GL_DEPTH_TEST)
        window.projection, window.view = flat, Mat4()
