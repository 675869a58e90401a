"""How a game looks. Views ask for a `scene`, and `grid` is the short way to give one of squares."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from string import ascii_lowercase
from typing import Literal

from referee.games.plain import as_plain
from referee.games.rules import CHANCE, P, Rules
from referee.games.scene import BLOCK, KINDS, TILE, Cell, CellId, Piece, Scene

# On each square: nothing, a colour for a disc, or a colour and a kind, like "white knight".
# "#" blocks the square, and any other text is shown as it is.
Grid = Sequence[Sequence[str | None]]
Square = tuple[int, int]


class Drawing(Rules[P]):
    look: Literal["discs", "chessmen"] = "discs"

    @cached_property
    def files(self) -> Sequence[str]:
        """The names of a grid's columns, from the left."""
        width = max(map(len, self.grid(self.initial())), default=0)
        return [ascii_lowercase[n % 26] * (1 + n // 26) for n in range(width)]

    @cached_property
    def ranks(self) -> Sequence[str]:
        """The names of its rows, from the top."""
        return [str(n) for n in range(1, len(self.grid(self.initial())) + 1)]

    def grid(self, position: P) -> Grid:
        return ()

    def scene(self, position: P, viewer: str | None) -> Scene:
        """What this colour sees, or with None the audience. A square's id is its place."""
        if viewer and self.is_hidden:
            return Scene(text=_in_words(as_plain(self.observe(position, viewer))))
        if not len(grid := self.grid(position)):
            return Scene(text=str(position))
        pieces = [
            _piece((row, column), str(held), self.colors)
            for row, squares in enumerate(grid)
            for column, held in enumerate(squares)
            if held
        ]
        cells = _chequered(len(self.ranks), len(self.files))
        scene = Scene(cells, pieces, columns=tuple(self.files), rows=tuple(self.ranks))
        if self.look == "chessmen":
            return scene._replace(ground="wood", token="king", has_sides=True)
        return scene

    def touches(self, position: P, move: str) -> list[CellId]:
        """The cells of a legal move, in the order in which a person would click them."""
        if self.defines("origin", "square", "landing"):
            squares = filter(None, (self.origin(move), self.landing(position, move)))
            height, width = len(self.ranks), len(self.files)
            return [(r, c) for r, c in squares if 0 <= r < height and 0 <= c < width]
        if self.color_to_move(position) == CHANCE:
            return []
        if not self.files:
            cells = self.scene(position, None).cells
            return _named_in(move, {str(cell.id): cell.id for cell in cells})
        return _named_in(move, self._squares) or self._changed_by(position, move)

    def square(self, move: str) -> Square | None:
        """Where a move lands, if its text alone says so."""
        return self._squares.get(move)

    def landing(self, position: P, move: str) -> Square | None:
        """Where a legal move lands, as a disc does at the bottom of a column."""
        return self.square(move)

    def origin(self, move: str) -> Square | None:
        """Where a move lifts its piece from; None if it places a new one."""
        return None

    @cached_property
    def _squares(self) -> dict[str, Square]:
        return {
            file + rank: (row, column)
            for row, rank in enumerate(self.ranks)
            for column, file in enumerate(self.files)
        }

    def _changed_by(self, position: P, move: str) -> list[CellId]:
        """The one square that the move fills, after the one that it empties if there is one."""
        before, after = self.grid(position), self.grid(self.play(position, move))
        places = self._squares.values()
        emptied = [(r, c) for r, c in places if before[r][c] and not after[r][c]]
        filled = [(r, c) for r, c in places if after[r][c] and not before[r][c]]
        return [*emptied[: len(emptied) == 1], *filled] if len(filled) == 1 else []


def _in_words(view: object) -> str:
    if isinstance(view, dict):
        return "\n".join(f"{key}: {value}" for key, value in view.items())
    return str(view)


def _piece(square: Square, held: str, colors: Sequence[str]) -> Piece:
    if held in colors:
        return Piece(square, held)
    owner, _, rest = held.rpartition(" ")
    if owner in colors:
        return Piece(square, owner, rest) if rest in KINDS else Piece(square, owner, text=rest)
    return Piece(square, None, BLOCK) if held == "#" else Piece(square, None, TILE, text=held)


def _named_in(move: str, cells: "dict[str, CellId] | dict[str, Square]") -> list[CellId]:
    """As in "d3", "a1-b2", "a1xc3" and "a1b2"."""
    for names in [move], re.findall(r"[^\W_]+", move), re.findall(r"(?i)[a-z]\d+", move):
        if names and all(name in cells for name in names):
            return [cells[name] for name in names]
    return []


@cache
def _chequered(rows: int, columns: int) -> tuple[Cell, ...]:
    """The bottom left square is dark."""
    return tuple(
        Cell((row, column), (row, column), tint="dark" if (rows - row + column) % 2 else "light")
        for row in range(rows)
        for column in range(columns)
    )
