"""Draws the board and its pieces: first their shadows, then their reflections, then the rest."""

from collections.abc import Collection
from math import cos, pi, sin
from typing import Any, NamedTuple

import numpy as np
from pyglet import gl

from referee.games.scene import Place
from referee.views.diagram import Diagram
from referee.views.window.process import gpu, shapes
from referee.views.window.process.board import THICKNESS, Board, board_sides, level_rectangle
from referee.views.window.process.camera import Camera, Size
from referee.views.window.process.pieces import Figure
from referee.views.window.process.textures import board_texture

_DARKNESS = (0.11, 0.135, 0.185)
_SHADOW_TEXELS = 300  # few, which softens the edges
_ORBITS = ((60, 0.7), (-95, 3.9))  # seconds for each light to go round, and where it starts
_PLAIN, _MIRRORED, _SHADOWED = 0, 1, 2  # `pass`, in piece.vert


class Highlights(NamedTuple):
    last_move: Collection[Place] = ()
    legal: Collection[Place] = ()  # for the held piece
    open: Collection[Place] = ()  # for a new piece
    over: Place | None = None


class Renderer:
    def __init__(self, table: Diagram, board: Board) -> None:
        self._board = board
        self._shades = list(table.shades.values())
        # By pass: reflections are faint and shadows soft, so they need fewer triangles.
        meshes = [shapes.piece_meshes(each) for each in (shapes.FINE, shapes.COARSE, shapes.ROUGH)]
        self._models = [{shape: gpu.Model(mesh) for shape, mesh in its.items()} for its in meshes]
        x, z = board.half_size
        self._scenery = [
            (gpu.Shaders("still", "top"), gpu.Model(level_rectangle(x, 0, z))),
            (gpu.Shaders("still", "sides"), gpu.Model(board_sides(board))),
            (gpu.Shaders("still", "floor"), gpu.Model(level_rectangle(3 * x, -THICKNESS, 3 * z))),
        ]
        self._piece_program = gpu.Shaders("piece", "piece")
        self._shadow_program = gpu.Shaders("piece", "shadow")
        self._paint = gpu.mipmapped(board_texture(board, table.scene))
        self._marks = gpu.new_texture(board.columns, board.rows)
        self._shadows = gpu.Canvas(_SHADOW_TEXELS, _SHADOW_TEXELS)
        self._size = (0, 0)

    def draw(
        self, camera: Camera, size: Size, pieces: list[Figure], marks: Highlights, seconds: float
    ) -> None:
        if size != self._size:
            self._size, self._mirror = size, gpu.Canvas(*size)
        for shape in self._models[0]:
            poses = [_pose(piece) for piece in pieces if piece.shape == shape]
            for models in self._models:
                models[shape].pose(poses)
        self._mark(marks)
        uniforms = self._uniforms(camera, seconds)
        gl.glDisable(gl.GL_BLEND)
        with self._shadows:
            for light in (0, 1):
                gl.glColorMask(light == 0, light == 1, False, False)
                self._draw_pieces(self._shadow_program, _SHADOWED + light, uniforms)
            gl.glColorMask(True, True, True, True)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        with self._mirror:
            gl.glFrontFace(gl.GL_CW)
            self._draw_pieces(self._piece_program, _MIRRORED, uniforms)
            gl.glFrontFace(gl.GL_CCW)
        gl.glViewport(0, 0, *size)
        gl.glClearColor(*_DARKNESS, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        self._draw_pieces(self._piece_program, _PLAIN, uniforms)
        maps = (self._paint, self._shadows.texture, self._mirror.texture, self._marks)
        for unit, texture in reversed(list(enumerate(maps))):
            texture.bind(unit)
        for program, model in self._scenery:
            program.use(**uniforms, paint_map=0, shadow_map=1, mirror_map=2, mark_map=3)
            model.draw()
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_DEPTH_TEST)

    def _draw_pieces(self, program: gpu.Shaders, pass_: int, uniforms: dict[str, Any]) -> None:
        program.use(**uniforms, **{"pass": pass_})
        for shape, model in self._models[min(pass_, _SHADOWED)].items():
            manner = shapes.manner_of(shape)
            paints = [getattr(manner, shade) for shade in self._shades]
            program.use(paints=paints, has_two_faces=int(manner.has_two_faces))
            model.draw()

    def _uniforms(self, camera: Camera, seconds: float) -> dict[str, Any]:
        reach = 1.7 * max(self._board.half_size)
        angles = [start + 2 * pi * seconds / period for period, start in _ORBITS]
        return {
            "camera": camera.matrix(self._size).T.ravel().tolist(),
            "eye": camera.eye.tolist(),
            "lights": [(reach * cos(angle), 1.5 * reach, reach * sin(angle)) for angle in angles],
            "half_board": self._board.half_size,
            "squares": (self._board.columns, self._board.rows),
            "window_size": self._size,
            "darkness": _DARKNESS,
        }

    def _mark(self, marks: Highlights) -> None:
        texels = np.zeros((self._board.rows, self._board.columns, 4), np.uint8)
        for square in marks.legal:
            texels[*square, 0] = 255 if square == marks.over else 225
        for square in marks.last_move:
            texels[*square, 1] = 255
        for square in marks.open:
            texels[*square, 2] = 255 if square == marks.over else 90
        gpu.paint(self._marks, texels)


def _pose(piece: Figure) -> list[float]:
    ((x, y, z), size, turned), manner = piece.pose, shapes.manner_of(piece.shape)
    yaw = 0 if manner.yaw is None else manner.yaw + pi * piece.seat
    return [x, y + size * manner.lift, z, size, yaw, pi * turned, piece.seat]
