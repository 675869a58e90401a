"""A board in a terminal. A square of size n is n rows high and 2n columns wide."""

from collections.abc import Mapping

from referee.games import AnyGame, Square
from referee.views.diagram import Diagram, shades
from referee.views.terminal.board import chessmen, discs
from referee.views.terminal.styled_lines import Line


def sizes(game: AnyGame, colored: bool) -> tuple[int, ...]:
    """Smallest first."""
    every = chessmen.SIZES if game.look == "chessmen" else discs.SIZES
    return every if colored else every[:1]


def token(game: AnyGame, color: str, colored: bool) -> Line:
    """One small piece, for a legend."""
    draw = chessmen.token if game.look == "chessmen" else discs.token
    return draw(shades(game)[color], colored)


def board_lines(
    diagram: Diagram, size: int, colored: bool, marks: Mapping[Square | None, str] | None = None
) -> list[Line]:
    """`marks` are empty squares on which a disc may go, with their names."""

    def square(at: Square, part: int) -> Line:
        if diagram.look == "chessmen":
            return chessmen.square(diagram, at, size, part, colored)
        return discs.square(diagram, at, size, part, colored, marks.get(at, "") if marks else "")

    return [
        [segment for col in range(len(squares)) for segment in square((row, col), part)]
        for row, squares in enumerate(diagram.grid)
        for part in range(size)
    ]
