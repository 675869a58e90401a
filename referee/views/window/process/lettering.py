"""Draws inscriptions, lying flat on the board and on its pieces."""

from collections import defaultdict
from collections.abc import Sequence
from math import cos, pi, radians

from pyglet import gl
from pyglet.graphics import Batch, Group
from pyglet.math import Mat4, Vec3
from pyglet.shapes import RoundedRectangle
from pyglet.text import Label
from pyglet.window import BaseWindow

from referee.views.window.process.camera import Camera
from referee.views.window.process.inscriptions import Inscription, Style
from referee.views.window.process.widgets import fonts_for

_POINTS_A_CELL = 100
_TYPEWRITERS = ["DejaVu Sans Mono", "Menlo", "Consolas", "Liberation Mono", "Courier New"]
_PLATE = (16, 18, 24, 225)


class _Sign:
    def __init__(self, text: str, style: Style, batch: Batch) -> None:
        self._label = label = Label(
            text,
            font_name=fonts_for(text) or (_TYPEWRITERS if style.is_typed else None),
            font_size=max(round(0.75 * _POINTS_A_CELL * style.size), 1),
            anchor_x="center",
            anchor_y="center",
            weight="bold",
            color=style.color,
            batch=batch,
            group=Group(1),
        )
        if label.content_width > (room := _POINTS_A_CELL * style.room):
            label.font_size = max(int(label.font_size * room / label.content_width), 1)
        self._plate = None
        if style.is_badge:
            height = 1.25 * _POINTS_A_CELL * style.size
            width = max(label.content_width + 0.4 * height, height)
            self._plate = RoundedRectangle(
                0, 0, width, height, 0.45 * height, color=_PLATE, batch=batch, group=Group(0)
            )

    def put(self, x: float, y: float, z: float, rotation: int) -> None:
        position = (_POINTS_A_CELL * x, -_POINTS_A_CELL * z, _POINTS_A_CELL * y)
        if (position, rotation) != (self._label.position, self._label.rotation):
            self._label.position, self._label.rotation = position, rotation
        if plate := self._plate:
            plate.position = position[0] - plate.width / 2, position[1] - plate.height / 2

    def delete(self) -> None:
        self._label.delete()
        if self._plate:
            self._plate.delete()


class Lettering:
    def __init__(self) -> None:
        self._flat, self._badges = Batch(), Batch()
        self._signs: dict[tuple[str, Style], list[_Sign]] = defaultdict(list)
        self._written: object = None

    def draw(self, window: BaseWindow, camera: Camera, inscriptions: Sequence[Inscription]) -> None:
        way = 1 if cos(radians(camera.yaw)) >= 0 else -1  # never upside down
        if (inscriptions, way) != self._written:
            self._written = inscriptions, way
            self._write(inscriptions, way)
        if camera.eye[1] <= 0:
            return
        flat = window.projection
        window.projection = Mat4(*camera.matrix(window.get_size()).T.ravel())
        window.view = (
            Mat4.from_translation(Vec3(0, 0.01, 0))
            @ Mat4.from_rotation(-pi / 2, Vec3(1, 0, 0))
            @ Mat4.from_scale(Vec3(1, 1, 1) / _POINTS_A_CELL)
        )
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthMask(False)  # or one letter's blank corner would cut into the next
        self._flat.draw()
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_DEPTH_TEST)
        self._badges.draw()
        window.projection, window.view = flat, Mat4()

    def _write(self, inscriptions: Sequence[Inscription], way: int) -> None:
        """Signs are slow to make, so each is used again wherever its words are still wanted."""
        spare, self._signs = self._signs, defaultdict(list)
        for text, style, (x, y, z), nearer in inscriptions:
            batch, made = self._badges if style.is_badge else self._flat, spare[text, style]
            sign = made.pop(0) if made else _Sign(text, style, batch)
            sign.put(x, y, z + way * nearer, 0 if way > 0 else 180)
            self._signs[text, style].append(sign)
        for sign in (sign for signs in spare.values() for sign in signs):
            sign.delete()
