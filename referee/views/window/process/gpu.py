"""Meshes, pictures and programs, as OpenGL holds them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.graphics.vertexbuffer import BufferObject
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer, Renderbuffer

from referee.views.window.process.meshes import Mesh

_SHADERS = Path(__file__).with_name("shaders")
_POSE = (4, 2, 3, 3)  # floats in each of the attributes of a copy, in piece.vert


class Shaders:
    def __init__(self, vertex: str, fragment: str) -> None:
        head = "#version 330 core\n" + (_SHADERS / "common.glsl").read_text("utf-8")
        self._program = ShaderProgram(
            Shader(head + (_SHADERS / f"{vertex}.vert").read_text("utf-8"), "vertex"),
            Shader(head + (_SHADERS / f"{fragment}.frag").read_text("utf-8"), "fragment"),
        )
        self._uniforms = {name.removesuffix("[0]") for name in self._program.uniforms}

    def use(self, **values: Any) -> None:
        """A compiler drops the uniforms that a shader has no use for, so those are skipped."""
        self._program.use()
        for name in self._uniforms & values.keys():
            self._program[name] = values[name]


class Model:
    def __init__(self, mesh: Mesh) -> None:
        self._corners = mesh.triangles.size
        self._array = VertexArray()
        with self._array:
            vertices = np.hstack([mesh.points, mesh.normals()]).astype(np.float32)
            self._vertices = _buffer(vertices)
            _describe(0, (3, 3), per_copy=False)
            self._poses = _buffer(np.zeros(sum(_POSE), np.float32))
            _describe(2, _POSE, per_copy=True)
            self._triangles = _buffer(mesh.triangles)
            self._triangles.bind_to_index_buffer()
        self._copies = 1

    def pose(self, poses: Sequence[Sequence[float]]) -> None:
        """It is drawn once for each."""
        self._copies = len(poses)
        if poses:
            _fill(self._poses, np.array(poses, np.float32))

    def draw(self) -> None:
        if self._copies:
            with self._array:
                gl.glDrawElementsInstanced(
                    gl.GL_TRIANGLES, self._corners, gl.GL_UNSIGNED_INT, None, self._copies
                )


def _buffer(values: NDArray[Any]) -> BufferObject:
    _fill(buffer := BufferObject(1), values)
    return buffer


def _fill(buffer: BufferObject, values: NDArray[Any]) -> None:
    buffer.bind()
    gl.glBufferData(gl.GL_ARRAY_BUFFER, values.nbytes, values.tobytes(), gl.GL_DYNAMIC_DRAW)


def _describe(first: int, floats: tuple[int, ...], per_copy: bool) -> None:
    """Attributes that lie side by side in the bound buffer, from this location on."""
    for number, size in enumerate(floats):
        location, offset = first + number, 4 * sum(floats[:number])
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, size, gl.GL_FLOAT, False, 4 * sum(floats), offset)
        gl.glVertexAttribDivisor(location, int(per_copy))


def paint(texture: Texture, pixels: NDArray[np.uint8]) -> None:
    texture.bind()
    size = (texture.width, texture.height)
    gl.glTexSubImage2D(
        gl.GL_TEXTURE_2D, 0, 0, 0, *size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.tobytes()
    )
    gl.glGenerateMipmap(gl.GL_TEXTURE_2D)


def new_texture(width: int, height: int, shrinking: int = gl.GL_LINEAR) -> Texture:
    texture = Texture.create(width, height, min_filter=shrinking, mag_filter=gl.GL_LINEAR)
    for wrap in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, wrap, gl.GL_CLAMP_TO_EDGE)
    return texture


class Canvas:
    """A texture to draw on, in place of the window."""

    def __init__(self, width: int, height: int) -> None:
        self.texture = new_texture(width, height)
        self._depth = Renderbuffer(width, height, gl.GL_DEPTH_COMPONENT24)
        self._frame = Framebuffer()
        self._frame.attach_texture(self.texture)
        self._frame.attach_renderbuffer(self._depth, attachment=gl.GL_DEPTH_ATTACHMENT)

    def __enter__(self) -> None:
        self._frame.bind()
        gl.glViewport(0, 0, self.texture.width, self.texture.height)
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)

    def __exit__(self, *_: object) -> None:
        self._frame.unbind()
