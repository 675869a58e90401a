"""A knockout drawn as a tree. If it does not fit, the part being played is drawn."""

from collections.abc import Collection
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment

from referee.formats import Decider, Knockout, Match
from referee.formats.knockout import round_name
from referee.text import halves
from referee.tournament import Contest
from referee.views.account.matches import match_result
from referee.views.clipping import clip, clip_name
from referee.views.terminal.live.pager import Room
from referee.views.terminal.styled_lines import Line, heading, pad
from referee.views.terminal.styles import BOLD, FAINT, MEDALS, PLAIN, PLAYING

_NARROWEST, _WIDEST = 12, 30


@dataclass(frozen=True)
class _Window:
    """The matches that lead to one match, from the round `first` on."""

    first: int
    level: int
    index: int


def bracket(contest: Contest, knockout: Knockout, room: Room) -> list[Line]:
    playing, width, height, pager = room
    third = knockout.third_place
    third = third if third and any(third.entries) else None
    windows = _windows(knockout, width, height - 1)
    window = windows[pager.page(len(windows), _in_play(knockout, playing, windows))]
    tree = _Tree(contest, knockout, playing, window, width)
    leaves = _leaves(knockout, window)
    lines = tree.draw(spaced=2 * leaves + 2 <= height)
    third = third if window.level == len(knockout.rounds) - 1 else None
    if len(lines) + 2 + bool(third) <= height:
        lines.insert(0, tree.round_names())
    if third:
        gap: list[Line] = [[]] if len(lines) + 3 <= height else []
        lines += [*gap, _third_place(contest, third, third.id in playing, width)]
    parts = len(knockout.rounds[window.level])
    aside = f"from the {round_name(len(knockout.rounds[window.first]))}" if window.first else ""
    if parts > 1:
        aside = (
            f"{round_name(len(knockout.rounds[window.first]))}, part {window.index + 1} of {parts}"
        )
    return [heading("Bracket", width, aside), *lines]


def _windows(knockout: Knockout, width: int, rows: int) -> list[_Window]:
    """Each round in as few parts as fit, up to the first from which the final is in view."""
    last, most_rounds = len(knockout.rounds) - 1, max(1, (width + 4) // _NARROWEST - 1)
    windows: list[_Window] = []
    for first in range(last + 1):
        for level in range(min(last, first + most_rounds - 1), first - 1, -1):
            parts = [_Window(first, level, n) for n in range(len(knockout.rounds[level]))]
            if all(_leaves(knockout, part) <= rows for part in parts):
                break
        windows += parts
        if level == last:
            break
    return windows


def _in_play(knockout: Knockout, playing: Collection[str], windows: list[_Window]) -> int:
    current = knockout.current_round
    matches = knockout.rounds[current]
    focus = min(
        range(len(matches)), key=lambda n: (matches[n].id not in playing, not matches[n].is_on)
    )
    holding = (
        number
        for number, window in enumerate(windows)
        if window.first == current and window.index == focus >> (window.level - current)
    )
    return next(holding, len(windows) - 1)


def _leaves(knockout: Knockout, window: _Window) -> int:
    span = 1 << (window.level - window.first)
    matches = knockout.rounds[window.first][window.index * span : (window.index + 1) * span]
    return sum(1 if match.decided_by is Decider.BYE else 2 for match in matches)


class _Tree:
    def __init__(
        self,
        contest: Contest,
        knockout: Knockout,
        playing: Collection[str],
        window: _Window,
        width: int,
    ) -> None:
        self._contest = contest
        self._rounds = knockout.rounds
        self._playing = playing
        self._window = window
        self._columns = window.level - window.first + 1
        # The winner's column has no score or joint, so it can be narrower.
        self._cell = min(_WIDEST, (width + 4) // (self._columns + 1))
        self._last_cell = width - self._columns * self._cell
        self._cells: dict[tuple[int, int], Line] = {}
        self._next_row = 0

    def round_names(self) -> Line:
        levels = range(self._window.first, self._window.level + 1)
        names = (round_name(len(self._rounds[level])) for level in levels)
        return [Segment(pad(name.capitalize(), self._cell - 1) + " ", FAINT) for name in names]

    def draw(self, spaced: bool) -> list[Line]:
        self._step = 2 if spaced else 1
        window = self._window
        row = self._place(window.level, window.index)
        winner = self._rounds[window.level][window.index].winner
        name = clip_name(self._contest.name(winner), self._last_cell) if winner else "?"
        is_final = window.level == len(self._rounds) - 1
        style = FAINT if not winner else MEDALS[1] if is_final else BOLD
        self._cells[row, self._columns] = [Segment(name, style)]
        blank = [Segment(" " * self._cell)]
        rows, columns = range(self._next_row - self._step + 1), range(self._columns + 1)
        return [[s for c in columns for s in self._cells.get((row, c), blank)] for row in rows]

    def _place(self, level: int, index: int) -> int:
        """Draw a match and those before it. Returns the row on which its winner goes."""
        if level < self._window.first or self._rounds[level][index].decided_by is Decider.BYE:
            self._next_row += self._step
            return self._next_row - self._step
        match, column = self._rounds[level][index], level - self._window.first
        top, bottom = (self._place(level - 1, 2 * index + side) for side in (0, 1))
        middle = (top + bottom) // 2
        for row in range(top + 1, bottom):
            joint = "├ " if row == middle else "│ "
            self._cells[row, column] = [Segment(joint.rjust(self._cell), FAINT)]
        self._cells[top, column] = self._label(match, 0, "┬ " if middle == top else "┐ ")
        self._cells[bottom, column] = self._label(match, 1, "┘ ")
        return middle

    def _label(self, match: Match, side: int, joint: str) -> Line:
        entry, room = match.entries[side], self._cell - 2
        if entry is None:
            return [Segment("─" * room + joint, FAINT)]
        score = f" {halves(match.points[side])} " if match.results else ""
        name = clip_name(self._contest.name(entry), room - len(score))
        rule = " ────────────────────────────"[: room - cell_len(name) - len(score)]
        style = PLAYING if match.id in self._playing else PLAIN
        if match.decided_by:
            style = BOLD if match.winner == entry else FAINT
        return [
            Segment(name, style),
            Segment(rule, FAINT),
            Segment(score, style),
            Segment(joint, FAINT),
        ]


def _third_place(contest: Contest, match: Match, is_playing: bool, width: int) -> Line:
    if match.decided_by:
        text = match_result(contest, match, 24)
    else:
        names = (clip_name(contest.name(e), (width - 16) // 2) if e else "?" for e in match.entries)
        text = " v ".join(names)
    label = "Third place: "
    return [
        Segment(label, FAINT),
        Segment(clip(text, width - len(label)), PLAYING if is_playing else PLAIN),
    ]
