"""A round robin as a square: each row's points against each column. The leaders come first."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.segment import Segment

from referee.formats.match import Match
from referee.formats.round_robin import RoundRobin
from referee.text import halves
from referee.tournament.contest import Contest
from referee.views.clipping import clip_name
from referee.views.terminal.styled_lines import BAD, FAINT, GOOD, PLAIN, PLAYING, Line, heading, pad

_NAME_WIDTHS = (8, 24)


def cross_table(
    contest: Contest, league: RoundRobin, playing: Collection[str], width: int, height: int
) -> list[Line]:
    order = [placing.entry for placing in league.placings()]
    rows = order[: max(height - 2, 0)]
    digits = len(str(len(rows)))
    cell = max(digits, len(str(2 * contest.settings.pairs - 1)) + 1) + 1
    longest = max((cell_len(contest.name(entry)) for entry in rows), default=0)
    spare = width - digits - 1 - cell * len(rows)
    name_width = min(longest, max(_NAME_WIDTHS[0], min(spare, _NAME_WIDTHS[1])))
    columns = rows[: (width - digits - 1 - name_width) // cell]
    numbers = "".join(f"{number:>{cell}}" for number in range(1, len(columns) + 1))
    lines = [
        heading("Cross-table", width, f"top {len(rows)}" if len(rows) < len(order) else ""),
        [Segment(" " * (digits + 1 + name_width) + numbers, FAINT)],
    ]
    for number, entry in enumerate(rows, 1):
        name = pad(clip_name(contest.name(entry), name_width), name_width)
        cells = (_cell(league.between(entry, other), entry, playing, cell) for other in columns)
        lines.append([Segment(f"{number:>{digits}} ", FAINT), Segment(name), *cells])
    return lines


def _cell(match: Match | None, entry: str, playing: Collection[str], width: int) -> Segment:
    if match is None:
        return Segment("╲".rjust(width), FAINT)
    points = halves(match.points[match.entries.index(entry)])
    if match.decided_by:
        style = GOOD if match.winner == entry else BAD if match.winner else PLAIN
        return Segment(points.rjust(width), style)
    if match.id in playing:
        return Segment("●".rjust(width), PLAYING)
    return Segment((points if match.results else "·").rjust(width), FAINT)
