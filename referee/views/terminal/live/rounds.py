"""Rounds as columns of matches, for a Swiss and for the two sides of a double elimination."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from referee.formats import DoubleElimination, Match, Swiss
from referee.text import halves
from referee.tournament import Contest
from referee.views.clipping import clip, clip_name
from referee.views.terminal.live.pager import Pager, Room
from referee.views.terminal.styled_lines import Line, beside, block, centred, heading
from referee.views.terminal.styles import BOLD, FAINT, PLAIN, PLAYING

_NARROWEST, _WIDEST, _GAP = 27, 51, 2
_SCORE_WIDTH = 7

Rounds = Sequence[Sequence[Match]]
_Column = list[Match | str]  # matches, under their rounds' titles


def swiss_rounds(contest: Contest, swiss: Swiss, room: Room) -> list[Line]:
    playing, width, height, pager = room
    lines = _Columns(contest, playing, width).draw(swiss.rounds, height - 1, pager)
    return [heading("Pairings", width, pager.label or f"{swiss.length} rounds"), *lines]


def both_brackets(contest: Contest, bracket: DoubleElimination, room: Room) -> list[Line]:
    playing, width, height, pager = room
    rounds = [[m for m in matches if not m.is_idle] for matches in bracket.rounds_in_order()]
    lines = _Columns(contest, playing, width).draw(rounds, height - 1, pager)
    return [heading("Brackets", width, pager.label or "two defeats and out"), *lines]


def _flow(rounds: Rounds, height: int) -> list[_Column]:
    """Down each column in turn. Only a round that is taller than a column is split."""
    columns: list[_Column] = []
    for matches in filter(None, rounds):
        for first in range(0, len(matches), height - 1):
            part, title = matches[first : first + height - 1], matches[0].round
            if len(part) < len(matches):
                title += f", {first + 1}-{first + len(part)} of {len(matches)}"
            if columns and len(columns[-1]) + len(part) + 2 <= height:
                columns[-1] += ["", title, *part]
            else:
                columns.append([title, *part])
    return columns


class _Columns:
    def __init__(self, contest: Contest, playing: Collection[str], width: int) -> None:
        self._contest = contest
        self._playing = playing
        self._count = max(1, (width + _GAP) // (_NARROWEST + (6 if width > 100 else 0) + _GAP))
        self._width = min(_WIDEST, (width + _GAP) // self._count - _GAP)

    def draw(self, rounds: Rounds, height: int, pager: Pager) -> list[Line]:
        height, count = max(height, 2), self._count
        # No taller than it must be, to leave room for the verdicts.
        for tall in range(min(1 + max(map(len, rounds), default=1), height), height + 1):
            if len(columns := _flow(rounds, max(tall, 2))) <= count:
                break
        focus = self._in_play(columns)
        first = count * pager.page(-(-len(columns) // count), focus // count)
        if pager.chosen is None:  # with what comes next beside it
            first = max(min(focus, len(columns) - count), 0)
        shown = [list(map(self._row, column)) for column in columns[first : first + count]]
        tallest = max(map(len, shown), default=0)
        return beside([block(lines, self._width, tallest) for lines in shown], _GAP)

    def _in_play(self, columns: list[_Column]) -> int:
        """The first column with a match to play, from which one on the boards is in view."""
        open_ = [
            (row.id not in self._playing, number)
            for number, column in enumerate(columns)
            for row in column
            if isinstance(row, Match) and not row.decided_by
        ]
        if not open_:
            return max(len(columns) - 1, 0)
        return min(number for _, number in open_ if number > min(open_)[1] - self._count)

    def _row(self, row: Match | str) -> Line:
        if isinstance(row, Match):
            return self._match(row)
        return centred([Segment(clip(row, self._width), FAINT)], self._width)

    def _match(self, match: Match) -> Line:
        room = (self._width - _SCORE_WIDTH) // 2
        score = "-".join(map(halves, match.points)) if match.results else "v"
        absent = "?"
        if match.decided_by and not match.results:
            score, absent = "", f"({match.decided_by})" if match.winner else "-"
        first, second = (
            clip_name(self._contest.name(entry), room) if entry else absent
            for entry in match.entries
        )
        return [
            Segment(" " * (room - cell_len(first)) + first, self._style(match, match.entries[0])),
            Segment(score.center(_SCORE_WIDTH), PLAIN if match.results else FAINT),
            Segment(second, self._style(match, match.entries[1])),
        ]

    def _style(self, match: Match, entry: str | None) -> Style:
        if entry is None or (match.winner and match.winner != entry):
            return FAINT
        return BOLD if match.winner else PLAYING if match.id in self._playing else PLAIN
