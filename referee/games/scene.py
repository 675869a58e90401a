"""A position as plain data, which the terminal, the pages and the window all draw."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

DISC = "disc"
CROWN = "crown"  # a disc that has been crowned
SEED = "seed"  # small, and drawn in a heap of `count`
BLOCK = "block"  # fills its cell
TILE = "tile"  # shows its `text`, as a die or a card does
CHESSMEN = ("king", "queen", "rook", "bishop", "knight", "pawn")
KINDS = (DISC, CROWN, SEED, BLOCK, TILE, *CHESSMEN)

# Of a cell's centre: row and column from the top left, in whole or half steps. A cell is 1 wide.
Place = tuple[float, float]
CellId = Place | str | int
Shape = Literal["square", "hexagon", "point", "pit", "card"]
Ground = Literal["felt", "wood", "slate"]
Side = Literal["top", "bottom", "left", "right"]


def stands_up(kind: str) -> bool:
    """Whether a piece is a tall figure, which needs more room than one that lies flat."""
    return kind in CHESSMEN


class Cell(NamedTuple):
    id: CellId
    place: Place
    shape: Shape = "square"
    tint: str = "light"  # or "dark", or the colour that it belongs to
    label: str = ""
    height: int = 1  # in rows, as for a store at the end of two rows of pits


class Piece(NamedTuple):
    """A cell holds one at most."""

    cell: CellId
    owner: str | None = None  # a colour
    kind: str = DISC
    count: int | None = None  # type: ignore[assignment]
    text: str = ""
    face_down: bool = False
    alert: str = ""  # like "in check". It is said of its owner, and its cell turns red


class Link(NamedTuple):
    """A line joins the centres of two cells, and a wall stands between them."""

    first: CellId
    second: CellId
    kind: Literal["line", "wall"] = "line"
    owner: str | None = None


class Scene(NamedTuple):
    cells: Sequence[Cell] = ()
    pieces: Sequence[Piece] = ()
    links: Sequence[Link] = ()
    notes: Mapping[str, str] = {}  # for each colour, like "3 walls left"
    columns: Sequence[str] = ()  # names for the cells of the top row, from the left
    rows: Sequence[str] = ()  # and for the rows, from the top
    rims: Mapping[Side, str] = {}  # the colour that each side of the board belongs to
    ground: Ground | None = None  # by default, one that suits the cells and the colours
    token: str = DISC  # the kind of piece that stands for a colour, beside its player's name
    has_sides: bool = False  # if so, the first colour sits at the bottom and the second at the top
    text: str = ""  # shown in place of a board, where there are no cells

    def by_place(self) -> "Scene":
        """With each cell's place for its id, which may have been of a type that JSON lacks."""
        at = {cell.id: cell.place for cell in self.cells}
        return self._replace(
            cells=[cell._replace(id=cell.place) for cell in self.cells],
            pieces=[piece._replace(cell=at[piece.cell]) for piece in self.pieces],
            links=[
                each._replace(first=at[each.first], second=at[each.second]) for each in self.links
            ],
        )

    def turned(self) -> "Scene":
        """As it looks from the other side of the table."""
        rows, columns = ([cell.place[axis] for cell in self.cells] or [0] for axis in (0, 1))
        down, across = min(rows) + max(rows), min(columns) + max(columns)
        cells = [c._replace(place=(down - c.place[0], across - c.place[1])) for c in self.cells]
        rims = {_OPPOSITE[side]: color for side, color in self.rims.items()}
        return self._replace(
            cells=cells, columns=self.columns[::-1], rows=self.rows[::-1], rims=rims
        )


_OPPOSITE: dict[Side, Side] = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
