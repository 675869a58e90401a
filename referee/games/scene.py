"""A position as plain data, which the terminal, the pages and the window all draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

DISC = "disc"
CHESSMEN = ("king", "queen", "rook", "bishop", "knight", "pawn")

Place = tuple[int, int]  # row and column, from the top left
CellId = Place | str | int


class Cell(NamedTuple):
    id: CellId
    place: Place
    tint: Literal["light", "dark"] = "light"


class Piece(NamedTuple):
    cell: CellId
    owner: str  # a colour
    kind: str = DISC
    alert: str = ""  # like "in check". It is said of its owner, and its cell turns red


class Scene(NamedTuple):
    cells: Sequence[Cell]
    pieces: Sequence[Piece]
    columns: Sequence[str]  # their names, from the left
    rows: Sequence[str]  # from the top
    ground: Literal["felt", "wood"] = "felt"
    token: str = DISC  # the kind of piece that stands for a colour, beside its player's name
    has_sides: bool = False  # if so, the first colour sits at the bottom and the second at the top

    def turned(self) -> "Scene":
        """As it looks from the other side of the table."""
        bottom, right = len(self.rows) - 1, len(self.columns) - 1
        cells = [c._replace(place=(bottom - c.place[0], right - c.place[1])) for c in self.cells]
        return self._replace(cells=cells, columns=self.columns[::-1], rows=self.rows[::-1])
