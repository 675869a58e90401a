"""All that is drawn in three dimensions, kept up with the position on show."""

from pyglet.window import BaseWindow

from referee.games.scene import stands_up
from referee.views.diagram import Diagram
from referee.views.window.process.board import FRAME, Board, plan_of
from referee.views.window.process.camera import Camera, Size
from referee.views.window.process.inscriptions import on_board, on_figures
from referee.views.window.process.lettering import Lettering
from referee.views.window.process.pieces import Pieces
from referee.views.window.process.renderer import Renderer
from referee.views.window.process.rig import home_camera
from referee.views.window.process.surface import Marks, Surface


class Table:
    def __init__(self, first: Diagram) -> None:
        self.pieces = Pieces()
        self._renderer, self._lettering = Renderer(), Lettering()
        self._is_flat = not stands_up(first.scene.token)
        self.board = Board(first.scene)
        self._surface = Surface(self.board, first.ground)
        self._paint(first)

    def home(self, facing: int, size: Size) -> Camera:
        return home_camera(self._is_flat, self.board.outline(FRAME, 0), facing, size)

    def show(self, diagram: Diagram) -> None:
        if plan_of(diagram.scene) != self.board.plan:
            self.board = Board(diagram.scene)
        if not self._surface.suits(self.board, diagram.ground):
            self._surface = Surface(self.board, diagram.ground)
        self._paint(diagram)
        self.pieces.show(diagram, self.board)

    def draw(self, window: BaseWindow, camera: Camera, marks: Marks, seconds: float) -> None:
        figures = self.pieces.visible
        self._renderer.lay(self.board, self._surface.marked(marks))
        self._renderer.draw(camera, window.get_size(), figures, seconds)
        self._lettering.draw(window, camera, [*self._inscriptions, *on_figures(figures)])

    def _paint(self, diagram: Diagram) -> None:
        self._surface.show(diagram, self.board)
        self._inscriptions = on_board(diagram, self.board, self._surface)
