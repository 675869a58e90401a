"""Draws the board and its pieces: first their shadows, then their reflections, then the rest."""

from math import cos, pi, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from referee.views.window.process import gpu, shapes
from referee.views.window.process.board import FRAME, THICKNESS, Board, board_sides, board_top
from referee.views.window.process.camera import Camera, Size
from referee.views.window.process.meshes import level_rectangle
from referee.views.window.process.pieces import Figure

_DARKNESS = (0.11, 0.135, 0.185)
_SHADOW_TEXELS = 300  # few, which softens the edges
_ORBITS = ((60, 0.7), (-95, 3.9))  # seconds for each light to go round, and where it starts
_PLAIN, _MIRRORED, _SHADOWED = 0, 1, 2  # `pass`, in piece.vert


class Renderer:
    def __init__(self) -> None:
        # By pass: reflections are faint and shadows soft, so they need fewer triangles.
        meshes = [shapes.piece_meshes(each) for each in (shapes.FINE, shapes.COARSE, shapes.ROUGH)]
        self._models = [{shape: gpu.Model(mesh) for shape, mesh in its.items()} for its in meshes]
        self._scenery_programs = [gpu.Shaders("still", part) for part in ("top", "sides", "floor")]
        self._piece_program = gpu.Shaders("piece", "piece")
        self._shadow_program = gpu.Shaders("piece", "shadow")
        self._shadows = gpu.Canvas(_SHADOW_TEXELS, _SHADOW_TEXELS)
        self._size = (0, 0)
        self._board: Board | None = None
        self._top: NDArray[np.uint8] | None = None

    def lay(self, board: Board, top: NDArray[np.uint8]) -> None:
        """It costs nothing, if they are the objects that it had before."""
        if board is not self._board:
            reach = 3 * max(board.half_size)
            floor = level_rectangle(reach, -THICKNESS, reach)
            self._scenery = [gpu.Model(m) for m in (board_top(board), board_sides(board), floor)]
            self._paint = gpu.new_texture(top.shape[1], top.shape[0], gl.GL_LINEAR_MIPMAP_NEAREST)
        if top is not self._top:
            gpu.paint(self._paint, top)
        self._board, self._top = board, top

    def draw(self, camera: Camera, size: Size, pieces: list[Figure], seconds: float) -> None:
        if size != self._size:
            self._size, self._mirror = size, gpu.Canvas(*size)
        for shape in self._models[0]:
            poses = [_pose(piece) for piece in pieces if piece.look.shape == shape]
            for models in self._models:
                models[shape].pose(poses)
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
        maps = (self._paint, self._shadows.texture, self._mirror.texture)
        for unit, texture in reversed(list(enumerate(maps))):
            texture.bind(unit)
        for program, model in zip(self._scenery_programs, self._scenery, strict=True):
            program.use(**uniforms, paint_map=0, shadow_map=1, mirror_map=2)
            model.draw()
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDisable(gl.GL_DEPTH_TEST)

    def _draw_pieces(self, program: gpu.Shaders, pass_: int, uniforms: dict[str, Any]) -> None:
        program.use(**uniforms, **{"pass": pass_})
        for model in self._models[min(pass_, _SHADOWED)].values():
            model.draw()

    def _uniforms(self, camera: Camera, seconds: float) -> dict[str, Any]:
        assert self._board
        reach = 1.7 * max(*self._board.half_size, 4)
        edges = [(x, z, out + FRAME) for x, z, out in self._board.edges.tolist()]
        angles = [start + 2 * pi * seconds / period for period, start in _ORBITS]
        return {
            "camera": camera.matrix(self._size).T.ravel().tolist(),
            "eye": camera.eye.tolist(),
            "lights": [(reach * cos(angle), 1.5 * reach, reach * sin(angle)) for angle in angles],
            "half_board": self._board.half_size,
            "edges": edges + [(0, 0, 0)] * (8 - len(edges)),
            "window_size": self._size,
            "darkness": _DARKNESS,
        }


def _pose(piece: Figure) -> list[float]:
    (x, y, z), size, turned = piece.pose
    look = piece.look
    lower = piece.former_paint if turned else look.lower
    y += size * shapes.manner_of(look.shape).lift
    return [x, y, z, size, look.yaw, pi * turned, *look.upper, *lower]
