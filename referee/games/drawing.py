"""How a game looks. Views ask for a `scene`, and `grid` is the short way to give one of squares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Generic, Literal

from referee.games.rules import P
from referee.games.scene import Cell, CellId, Piece, Place, Scene

# On each square: nothing, a colour for a disc, or a colour and a chessman, like "white knight".
Grid = list[list[str | None]]


class Drawing(ABC, Generic[P]):
    look: Literal["discs", "chessmen"]
    files: Sequence[str] = "abcdefgh"  # the names of the columns, from the left
    ranks: Sequence[str] = "12345678"  # and of the rows, from the top

    @abstractmethod
    def grid(self, position: P) -> Grid: ...

    def scene(self, position: P, viewer: str | None) -> Scene:
        """What this colour sees, or with None the audience. A square's id is its place."""
        has_men = self.look == "chessmen"
        pieces = [
            Piece((row, column), *(held.rsplit(" ", 1) if has_men else [held]))
            for row, squares in enumerate(self.grid(position))
            for column, held in enumerate(squares)
            if held
        ]
        cells = _chequered(len(self.ranks), len(self.files))
        scene = Scene(cells, pieces, tuple(self.files), tuple(self.ranks))
        return scene._replace(ground="wood", token="king", has_sides=True) if has_men else scene

    def touches(self, position: P, move: str) -> list[CellId]:
        """The cells of a legal move, in the order in which a person would click them."""
        squares = filter(None, (self.origin(move), self.landing(position, move)))
        return [(r, c) for r, c in squares if 0 <= r < len(self.ranks) and 0 <= c < len(self.files)]

    def square(self, move: str) -> Place | None:
        """Where a move lands, if its text alone says so."""
        return None

    def landing(self, position: P, move: str) -> Place | None:
        """Where a legal move lands, as a disc does at the bottom of a column."""
        return self.square(move)

    def origin(self, move: str) -> Place | None:
        """Where a move lifts its piece from; None if it places a new one."""
        return None


@cache
def _chequered(rows: int, columns: int) -> tuple[Cell, ...]:
    """The bottom left square is dark."""
    return tuple(
        Cell((row, column), (row, column), "dark" if (rows - row + column) % 2 else "light")
        for row in range(rows)
        for column in range(columns)
    )
