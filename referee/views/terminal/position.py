"""A board with its coordinates, beside a legend of the two players."""

from collections.abc import Mapping

from rich.console import Console
from rich.segment import Segment, SegmentLines

from referee.games import History
from referee.games.scene import Scene
from referee.text import one_line
from referee.views.clipping import clip_name
from referee.views.diagram import Diagram, diagram_of
from referee.views.terminal.board import Marks, board_lines, sizes, token
from referee.views.terminal.console import Colors, colors_of
from referee.views.terminal.styled_lines import Line, beside, block
from referee.views.terminal.styles import BAD, BOLD, FAINT

_LEGEND_ROWS = 6


def print_lines(lines: list[Line], console: Console) -> None:
    console.print(SegmentLines(map(_trimmed, lines), new_lines=True))


def _trimmed(line: Line) -> Line:
    """Padding would wrap if the window were made narrower."""
    while line and line[-1].style is None and not line[-1].text.strip():
        line = line[:-1]
    return line


def largest_size(scene: Scene, colors: Colors, width: int, height: int) -> int:
    """Of the cells, for a board that has this much room without its coordinates."""
    if not (scene.columns and scene.rows):
        return 1
    most = min(width // (2 * len(scene.columns)), height // len(scene.rows))
    return max(size for size in sizes(scene, colors) if size <= max(most, 1))


def seats_from_the_top(diagram: Diagram, viewers_seat: int = 0) -> tuple[int, int]:
    """Where each colour has a side of the board, the viewer's is at the bottom."""
    return (1 - viewers_seat, viewers_seat) if diagram.scene.has_sides else (0, 1)


def labelled_board(
    diagram: Diagram, size: int, colors: Colors, marks: Marks | None = None
) -> list[Line]:
    if not diagram.scene.cells:
        return [[Segment(one_line(line).ljust(30))] for line in diagram.scene.text.split("\n")]
    scene, rows = diagram.scene, board_lines(diagram, size, colors, marks)
    if not scene.rows or size * len(scene.rows) != len(rows):
        return rows
    margin = max(map(len, scene.rows))
    across = "".join(name.rjust(size).ljust(2 * size) for name in scene.columns)
    down = (name * (part == (size - 1) // 2) for name in scene.rows for part in range(size))
    labels = [Segment(f"{'':{margin}} {across}", FAINT)]
    lines = [
        [Segment(f"{name:>{margin}} ", FAINT), *row] for name, row in zip(down, rows, strict=True)
    ]
    return [*lines, labels] if scene.has_sides else [labels, *lines]


def legend(
    history: History,
    names: Mapping[str, str],
    colors: Colors,
    width: int,
    seen_by: str | None = None,
) -> list[Line]:
    game, diagram, lines = history.game, diagram_of(history, seen_by), []
    for seat in seats_from_the_top(diagram, int(seen_by == game.colors[1])):
        color = game.colors[seat]
        tally = game.tally_in_words(game.tally(history.position)[color])
        state = [Segment(f"   {color}, {tally}")]
        if not history.is_over and history.color == color:
            alert = diagram.alert(color)
            state.append(Segment(f", {alert}", BAD) if alert else Segment(", to move"))
        name = Segment(f" {clip_name(names[color], width - 3)}", BOLD)
        lines += [[], [*token(diagram, color, colors), name], state]
    return lines


def _landings(history: History, diagram: Diagram) -> Marks:
    """Of the legal moves, where they hide no piece."""
    cells = {move: history.game.touches(history.position, move) for move in history.legal}
    marks = {diagram.places[its[-1]]: move for move, its in cells.items() if its}
    return {place: move for place, move in marks.items() if place not in diagram.pieces}


def position_lines(
    history: History,
    names: Mapping[str, str],
    console: Console,
    size: int = 1,
    mark_legal: bool = False,
    seen_by: str | None = None,
) -> list[Line]:
    colors, diagram = colors_of(console), diagram_of(history, seen_by)
    marks = _landings(history, diagram) if mark_legal and not diagram.scene.has_sides else None
    board = labelled_board(diagram, size, colors, marks)
    board_width, height = Segment.get_line_length(board[0]), max(len(board), _LEGEND_ROWS)
    width = max(12, min(50, console.width - board_width - 3))
    players = legend(history, names, colors, width, seen_by)
    if diagram.scene.has_sides:  # each beside its own pieces
        players[3:3] = [[]] * (height - _LEGEND_ROWS - 2)
    return beside([block(board, board_width, height), block(players, width, height)], 2)
