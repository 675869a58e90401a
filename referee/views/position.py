"""A board with its coordinates, beside a legend of the two players."""

from collections.abc import Mapping

from rich.console import Console
from rich.segment import Segment, SegmentLines

from referee.games import History
from referee.text import counted
from referee.views.board import board_lines, disc
from referee.views.lines import BOLD, FAINT, Line, beside, block, clip_name

_FILES = "abcdefgh"


def is_colored(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def print_lines(lines: list[Line], console: Console) -> None:
    console.print(SegmentLines(map(_trimmed, lines), new_lines=True))


def _trimmed(line: Line) -> Line:
    """Padding would wrap if the window were made narrower."""
    while line and line[-1].style is None and not line[-1].text.strip():
        line = line[:-1]
    return line


def labelled_board(
    history: History, size: int, colored: bool, mark_legal: bool = False
) -> list[Line]:
    game, size = history.game, size if colored else 1
    last = game.square(history.last_move) if history.last_move else None
    marks = {game.square(move): move for move in history.legal} if mark_legal else {}
    rows = board_lines(game.grid(history.position), last, size, colored, marks)
    files = "".join(file.rjust(size).ljust(2 * size) for file in _FILES)
    ranks = (f"{n // size + 1} " if n % size == (size - 1) // 2 else "  " for n in range(len(rows)))
    return [
        [Segment(f"  {files}", FAINT)],
        *([Segment(rank, FAINT), *row] for rank, row in zip(ranks, rows, strict=True)),
    ]


def legend(history: History, names: Mapping[str, str], colored: bool, width: int) -> list[Line]:
    game, lines = history.game, []
    for color, name in names.items():
        tally = counted(game.tally(history.position)[color], game.score_unit.removesuffix("s"))
        turn = ", to move" if not history.is_over and history.color == color else ""
        lines += [
            [],
            [*disc(color, colored), Segment(f" {clip_name(name, width - 3)}", BOLD)],
            [Segment(f"   {color}, {tally}{turn}")],
        ]
    return lines


def position_lines(
    history: History,
    names: Mapping[str, str],
    console: Console,
    size: int = 1,
    mark_legal: bool = False,
) -> list[Line]:
    colored = is_colored(console)
    board = labelled_board(history, size, colored, mark_legal)
    width = max(12, min(50, console.width - Segment.get_line_length(board[0]) - 3))
    return beside([board, block(legend(history, names, colored, width), width, len(board))], 2)
