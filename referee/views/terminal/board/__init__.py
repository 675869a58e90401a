"""A board in a terminal. A square of size n is n rows high and 2n columns wide."""

from collections.abc import Mapping

from referee.games import AnyGame, Square
from referee.views.diagram import Diagram, shades
from referee.views.terminal.board import chessmen, discs
from referee.views.terminal.console import Colors
from referee.views.terminal.styled_lines import Line

Marks = Mapping[Square | None, str]  # empty squares on which a disc may go, with their names


def sizes(game: AnyGame, colors: Colors) -> tuple[int, ...]:
    """Smallest first."""
    every = chessmen.SIZES if game.look == "chessmen" else discs.SIZES
    return every if colors else every[:1]


def token(game: AnyGame, color: str, colors: Colors) -> Line:
    """One small piece, for a legend."""
    draw = chessmen.token if game.look == "chessmen" else discs.token
    return draw(shades(game)[color], colors)


def board_lines(
    diagram: Diagram, size: int, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    def square(at: Square, part: int) -> Line:
        if diagram.look == "chessmen":
            return chessmen.square(diagram, at, size, part, colors)
        return discs.square(diagram, at, size, part, colors, marks.get(at, "") if marks else "")

    return [
        [segment for col in range(len(squares)) for segment in square((row, col), part)]
        for row, squares in enumerate(diagram.grid)
        for part in range(size)
    ]
