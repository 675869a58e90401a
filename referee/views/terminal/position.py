"""A board, with a legend of the two players."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from rich.console import Console
from rich.segment import Segment, SegmentLines

from referee.games import AnyGame, History
from referee.games.scene import Place
from referee.text import one_line
from referee.views.clipping import clip, clip_name
from referee.views.diagram import Diagram, diagram_of
from referee.views.terminal.board import best_scale, board_lines, cropped, extent, token
from referee.views.terminal.console import Colors, colors_of
from referee.views.terminal.styled_lines import Line, beside, block
from referee.views.terminal.styles import BAD, BOLD

_LEGEND_WIDTH, _LEAST_LEGEND, _MOST_LEGEND = 28, 14, 50
_LEAST_TEXT = 8  # rows
_MOST_MARKED = 400  # legal moves


class Player(NamedTuple):
    """One colour's part of a legend."""

    token: Line
    name: str
    facts: list[Segment]

    def lines(self, width: int) -> list[Line]:
        """The name, and under it the facts, as many to a line as fit."""
        name, facts = self.name, self.facts
        if not name:
            name, facts = facts[0].text, facts[1:]  # its colour
        lines = [[*self.token, Segment(f" {clip_name(name, width - 3)}", BOLD)]]
        for fact in facts:
            if lines[1:] and Segment.get_line_length([*lines[-1], fact]) + 2 <= width:
                lines[-1] += [Segment(", "), fact]
            else:
                lines.append([Segment("   "), Segment(clip(fact.text, width - 3), fact.style)])
        return lines

    def line(self, width: int) -> Line:
        facts = [segment for line in self.lines(width)[1:] for segment in line]
        room = max(width - Segment.get_line_length(facts), width // 3)
        return cropped([[*self.lines(room)[0], *facts]], width, 1)[0]


def print_lines(lines: list[Line], console: Console) -> None:
    console.print(SegmentLines(map(_trimmed, lines), new_lines=True))


def _trimmed(line: Line) -> Line:
    """Padding would wrap if the window were made narrower."""
    while line and line[-1].style is None and not line[-1].text.strip():
        line = line[:-1]
    return line


def seats_from_the_top(diagram: Diagram, viewers_seat: int = 0) -> tuple[int, int]:
    """Where each colour has a side of the board, the viewer's is at the bottom."""
    return (1 - viewers_seat, viewers_seat) if diagram.scene.has_sides else (0, 1)


def players(
    game: AnyGame,
    position: Any,
    diagram: Diagram,
    names: Mapping[str, str],
    colors: Colors,
    to_move: str | None,
    seen_by: str | None = None,
) -> list[Player]:
    """From the top."""
    scene, tally, found = diagram.scene, game.tally(position), []
    for seat in seats_from_the_top(diagram, int(seen_by == game.colors[1])):
        color = game.colors[seat]
        rims = [side for side, owner in scene.rims.items() if owner == color and not colors]
        note, figure = scene.notes.get(color, ""), game.tally_in_words(tally[color])
        is_noted = figure in note.split(", ")  # as a hidden game does, to show it to a player
        words = color, "" if is_noted else figure, note, ", ".join(rims)
        facts = [Segment(one_line(fact)) for fact in words if fact]
        if color == to_move:
            alert = one_line(diagram.alert(color))
            facts.append(Segment(alert, BAD) if alert else Segment("to move"))
        found.append(Player(token(diagram, color, colors), names[color], facts))
    return found


def legend(both: list[Player], width: int) -> list[Line]:
    return [line for player in both for line in ([], *player.lines(width))]


def position_lines(
    history: History,
    names: Mapping[str, str],
    console: Console,
    size: int = 1,
    mark_legal: bool = False,
    seen_by: str | None = None,
    text_rows: int = 2,
) -> list[Line]:
    """A cell has up to `size` rows, if the screen then has room for `text_rows` as well."""
    colors, diagram, marks = colors_of(console), diagram_of(history, seen_by), None
    if mark_legal:
        diagram, marks = _with_names(history, diagram), _landings(history, diagram)
    scene, width, height = diagram.scene, console.width, console.height - text_rows
    to_move = None if history.is_over else history.color
    both = players(history.game, history.position, diagram, names, colors, to_move, seen_by)
    scale = best_scale(scene, colors, width - _LEGEND_WIDTH - 3, height, size)
    alone = best_scale(scene, colors, width, height - 2, size)
    is_stacked = alone > scale or extent(scene, scale)[0] + _LEAST_LEGEND + 2 > width
    board = board_lines(diagram, alone if is_stacked else scale, colors, marks)
    board = cropped(board, width, len(board) if scene.cells else max(height, _LEAST_TEXT))
    board = board if scene.cells else [[], *board, []]
    if is_stacked:
        first, second = (player.line(width) for player in both)
        return [first, *board, second] if scene.has_sides else [*board, first, second]
    board_width = max(map(Segment.get_line_length, board))
    room = min(_MOST_LEGEND, width - board_width - 2)
    upper, lower = (legend([player], room) for player in both)
    gap = (len(board) - len(upper + lower) - 2) * scene.has_sides  # each beside its own pieces
    aside = [*upper, *[[]] * gap, *lower]
    height = max(len(board), len(aside))
    return beside([block(board, board_width, height), block(aside, room, height)], 2)


def _with_names(history: History, diagram: Diagram) -> Diagram:
    """A board without coordinates shows the ids by which the legal moves name its cells."""
    scene = diagram.scene
    if scene.columns or scene.rows:
        return diagram
    words = set(re.findall(r"[^\W_]+", " ".join(history.legal)))
    named = {cell.shape for cell in scene.cells if str(cell.id) in words}
    cells = [c._replace(label=c.label or str(c.id) * (c.shape in named)) for c in scene.cells]
    return diagram._replace(scene=scene._replace(cells=cells))


def _landings(history: History, diagram: Diagram) -> dict[Place, str]:
    """Of the moves that place or move a piece. To mark every empty cell would tell nothing."""
    if diagram.scene.has_sides or len(history.legal) > _MOST_MARKED:
        return {}
    game, marks = history.game, dict[Place, str]()
    for move in set(history.legal).difference(diagram.scene.columns):
        cells = game.touches(history.position, move)
        path = [diagram.places[cell] for cell in cells if cell in diagram.places]
        lifted = diagram.pieces.get(path[0]) if path else None
        is_theirs_to_move = lifted and lifted.owner in (history.color, None)
        if len(path) == 1 or is_theirs_to_move or (path and game.defines("origin")):
            marks[path[-1]] = "*" if path[-1] in marks else one_line(move)
    empty = {place for place in diagram.places.values() if place not in diagram.pieces}
    return {} if len(empty) > 12 and empty <= marks.keys() else marks
