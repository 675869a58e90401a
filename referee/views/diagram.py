"""A position ready to be drawn, in a terminal or on a page, whatever its game calls its colours."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games import AnyGame, Grid, History, Square
from referee.games.base import MoveSquares

_USUAL_SHADES = {"discs": ("black", "white"), "chessmen": ("white", "black")}


class Diagram(NamedTuple):
    look: str
    grid: Grid  # with shades in place of colours: "black", or "white knight"
    files: Sequence[str]
    ranks: Sequence[str]
    origin: Square | None = None  # of the move that is pointed out
    landing: Square | None = None
    check: Square | None = None  # where a king stands in check

    def turned(self) -> "Diagram":
        """As it looks from the other side of the table."""

        def opposite(square: Square | None) -> Square | None:
            return square and (len(self.ranks) - 1 - square[0], len(self.files) - 1 - square[1])

        grid = [row[::-1] for row in self.grid[::-1]]
        squares = map(opposite, (self.origin, self.landing, self.check))
        return Diagram(self.look, grid, self.files[::-1], self.ranks[::-1], *squares)

    def is_dark(self, row: int, col: int) -> bool:
        """The bottom left square is."""
        return (len(self.ranks) - row + col) % 2 == 1


def shades(game: AnyGame) -> dict[str, str]:
    """Each colour is drawn "black" or "white": as it is named, or failing that by its seat."""
    first, second = _USUAL_SHADES[game.look]
    if game.colors[0] == second or game.colors[1] == first:
        first, second = second, first
    return dict(zip(game.colors, (first, second), strict=True))


def diagram(
    game: AnyGame, grid: Grid, squares: MoveSquares = (None, None), written: str = ""
) -> Diagram:
    """`written` is the move in notation, if it is the one that led here."""
    shade_of = shades(game)
    if any(color != shade for color, shade in shade_of.items()):
        grid = [[piece and _shaded(piece, shade_of) for piece in row] for row in grid]
    origin, landing = squares
    is_check = game.look == "chessmen" and written.endswith(("+", "#"))
    check = _king_facing(grid, landing) if is_check and landing else None
    return Diagram(game.look, grid, game.files, game.ranks, origin, landing, check)


def diagram_of(history: History) -> Diagram:
    game = history.game
    return diagram(game, game.grid(history.position), history.last_squares, history.last_written)


def _shaded(piece: str, shade_of: dict[str, str]) -> str:
    if piece in shade_of:
        return shade_of[piece]
    color, _, kind = piece.rpartition(" ")
    return f"{shade_of[color]} {kind}"


def _king_facing(grid: Grid, attacker: Square) -> Square | None:
    is_white = (grid[attacker[0]][attacker[1]] or "").startswith("white")
    king = "black king" if is_white else "white king"
    return next(((n, row.index(king)) for n, row in enumerate(grid) if king in row), None)
