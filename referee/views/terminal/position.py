"""A board with its coordinates, beside a legend of the two players."""

from collections.abc import Mapping

from rich.console import Console
from rich.segment import Segment, SegmentLines

from referee.games import AnyGame, History
from referee.views.clipping import clip_name
from referee.views.diagram import Diagram, diagram_of
from referee.views.terminal.board import Marks, board_lines, sizes, token
from referee.views.terminal.console import Colors, colors_of
from referee.views.terminal.styled_lines import BAD, BOLD, FAINT, Line, beside, block

_LEGEND_ROWS = 6


def print_lines(lines: list[Line], console: Console) -> None:
    console.print(SegmentLines(map(_trimmed, lines), new_lines=True))


def _trimmed(line: Line) -> Line:
    """Padding would wrap if the window were made narrower."""
    while line and line[-1].style is None and not line[-1].text.strip():
        line = line[:-1]
    return line


def largest_size(game: AnyGame, colors: Colors, width: int, height: int) -> int:
    """Of the squares, for a board that has this much room without its coordinates."""
    most = min(width // (2 * len(game.files)), height // len(game.ranks))
    return max(size for size in sizes(game, colors) if size <= max(most, 1))


def seats_from_the_top(game: AnyGame, turned: bool = False) -> tuple[int, int]:
    """Where each colour has a side of the board, the first sits at the bottom."""
    return (1, 0) if game.look == "chessmen" and not turned else (0, 1)


def labelled_board(
    game: AnyGame, diagram: Diagram, size: int, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    rows, margin = board_lines(diagram, size, colors, marks), max(map(len, game.ranks))
    files = "".join(file.rjust(size).ljust(2 * size) for file in diagram.files)
    ranks = (
        (diagram.ranks[n // size] if n % size == (size - 1) // 2 else "") for n in range(len(rows))
    )
    labels = [Segment(f"{'':{margin}} {files}", FAINT)]
    lines = [
        [Segment(f"{rank:>{margin}} ", FAINT), *row] for rank, row in zip(ranks, rows, strict=True)
    ]
    return [*lines, labels] if game.look == "chessmen" else [labels, *lines]


def legend(
    history: History, names: Mapping[str, str], colors: Colors, width: int, turned: bool = False
) -> list[Line]:
    game, lines = history.game, []
    for seat in seats_from_the_top(game, turned):
        color = game.colors[seat]
        tally = game.tally_in_words(game.tally(history.position)[color])
        state = [Segment(f"   {color}, {tally}")]
        if not history.is_over and history.color == color:
            is_in_check = diagram_of(history).check
            state.append(Segment(", in check", BAD) if is_in_check else Segment(", to move"))
        name = Segment(f" {clip_name(names[color], width - 3)}", BOLD)
        lines += [[], [*token(game, color, colors), name], state]
    return lines


def position_lines(
    history: History,
    names: Mapping[str, str],
    console: Console,
    size: int = 1,
    mark_legal: bool = False,
    seen_by: str | None = None,
) -> list[Line]:
    """Chessmen are turned round if they are `seen_by` the second colour."""
    game, colors = history.game, colors_of(console)
    turned = game.look == "chessmen" and seen_by == game.colors[1]
    diagram = diagram_of(history).turned() if turned else diagram_of(history)
    marks = {game.landing(history.position, move): move for move in history.legal if mark_legal}
    board = labelled_board(game, diagram, size, colors, marks)
    board_width, height = Segment.get_line_length(board[0]), max(len(board), _LEGEND_ROWS)
    width = max(12, min(50, console.width - board_width - 3))
    players = legend(history, names, colors, width, turned)
    if game.look == "chessmen":  # each beside its own men
        players[3:3] = [[]] * (height - _LEGEND_ROWS - 2)
    return beside([block(board, board_width, height), block(players, width, height)], 2)
