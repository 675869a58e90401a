"""Rounds as columns of matches, for a Swiss and for the two sides of a double elimination."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from referee.formats.double_elimination import DoubleElimination
from referee.formats.match import Match
from referee.formats.swiss import Swiss
from referee.text import halves
from referee.tournament.contest import Contest
from referee.views.clipping import clip, clip_name
from referee.views.terminal.styled_lines import (
    BOLD,
    FAINT,
    PLAIN,
    PLAYING,
    Line,
    beside,
    block,
    centred,
    heading,
)

_NARROWEST, _WIDEST, _GAP = 27, 51, 2
_SCORE_WIDTH = 7

Rounds = Sequence[Sequence[Match]]


def swiss_rounds(
    contest: Contest, swiss: Swiss, playing: Collection[str], width: int, height: int
) -> list[Line]:
    columns = _Columns(contest, playing, width)
    lines = columns.draw(columns.in_view(swiss.rounds), height - 1)
    return [heading("Pairings", width, f"{swiss.length} rounds"), *lines]


def both_brackets(
    contest: Contest, bracket: DoubleElimination, playing: Collection[str], width: int, height: int
) -> list[Line]:
    columns = _Columns(contest, playing, width)
    upper, lower = (
        columns.in_view([[m for m in matches if not m.is_idle] for matches in side])
        for side in ([*bracket.winners, bracket.finals], bracket.losers)
    )
    needed = 1 + max(map(len, lower), default=-1)
    lines = columns.draw(upper, max(height - 2 - needed, height // 2 - 1))
    lines += [[]] if len(lines) + needed + 2 <= height else []
    lines += columns.draw(lower, height - 1 - len(lines))
    return [heading("Brackets", width, "two defeats and out"), *lines]


class _Columns:
    def __init__(self, contest: Contest, playing: Collection[str], width: int) -> None:
        self._contest = contest
        self._playing = playing
        self._count = max(1, (width + _GAP) // (_NARROWEST + (6 if width > 100 else 0) + _GAP))
        self._width = min(_WIDEST, (width + _GAP) // self._count - _GAP)

    def in_view(self, rounds: Rounds) -> Rounds:
        """The round being played, with as many around it as fit."""
        rounds = [matches for matches in rounds if matches]
        unfinished = (n for n, ms in enumerate(rounds) if not all(m.decided_by for m in ms))
        first = min(next(unfinished, len(rounds)) - (self._count > 2), len(rounds) - self._count)
        return rounds[max(first, 0) :][: self._count]

    def draw(self, rounds: Rounds, height: int) -> list[Line]:
        drawn = [self._round(matches, max(height, 2)) for matches in rounds]
        tallest = max(map(len, drawn), default=0)
        return beside([block(lines, self._width, tallest) for lines in drawn], _GAP)

    def _round(self, matches: Sequence[Match], height: int) -> list[Line]:
        title, rows = matches[0].round, height - 1
        if len(matches) > rows:
            focus = next((n for n, match in enumerate(matches) if match.id in self._playing), 0)
            first = min(focus - focus % rows, len(matches) - rows)
            title += f", {first + 1}-{first + rows} of {len(matches)}"
            matches = matches[first : first + rows]
        return [
            centred([Segment(clip(title, self._width), FAINT)], self._width),
            *map(self._match, matches),
        ]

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
