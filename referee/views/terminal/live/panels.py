"""The live screen's header, standings and recent verdicts."""

from collections.abc import Collection, Iterator, Mapping

from rich.cells import cell_len
from rich.segment import Segment

from referee.execution import RunProgress
from referee.text import halves
from referee.tournament import Contest, Standing
from referee.views import wording
from referee.views.account.games import game_result
from referee.views.account.matches import match_decided_by, match_result
from referee.views.clipping import clip, clip_name
from referee.views.terminal.live.pager import Pager
from referee.views.terminal.styled_lines import Line, bar, heading, pad
from referee.views.terminal.styles import BAD, BOLD, FAINT, GOOD, HEADING, MEDALS, PLAIN, PLAYING

_STATUS_WIDTH = 26


def header(contest: Contest, live: RunProgress | None, total: int, width: int) -> list[Line]:
    played = len(contest.game_ids)
    progress = f" {played:,} of {'about ' * contest.format.ends_when_sure}{total:,} games"
    if contest.format.finished:
        state = "Finished"
    elif live is None:
        state = "Stopped: waiting for `referee run`"
    elif live.is_paused:
        state = "Paused"
    elif not live.has_workers:
        state = "Waiting for the cluster's workers"
    else:
        state = contest.format.stage.capitalize()
        if live.seconds_left is not None:
            progress += f", about {wording.duration(live.seconds_left)} left"
    title = pad(contest.settings.name, max(1, width - len(state) - 2))
    progress = progress.rjust(min(36, width // 2))
    return [
        [
            Segment(title, BOLD),
            Segment(f"  {state}", PLAYING if live and live.is_paused else HEADING),
        ],
        [*bar(played / max(total, 1), width - len(progress), GOOD), Segment(progress)],
    ]


def standings(
    contest: Contest,
    rows: list[Standing],
    playing: Collection[str],
    ratings: Mapping[str, str],
    size: tuple[int, int],
    pager: Pager,
) -> list[Line]:
    width, height = size
    a_page = len(rows) if len(rows) < height else max(height - 2, 1)
    first = a_page * pager.page(-(-len(rows) // a_page))
    shown = rows[first : first + a_page]
    is_league = rows[0].placing.rank is not None
    place_width = len(str(len(rows)))
    figures = [[wording.record(row.tally)] for row in shown]
    aside = "won-drawn-lost" if width > 26 else "W-D-L"
    if is_league:
        titles = ["points", "W-D-L", "rating"][: 1 + (width >= 32) + (width >= 48)]
        figures = [_league_figures(row, ratings)[: len(titles)] for row in shown]
        aside = ", ".join(titles)
    widths = [max(map(len, column)) for column in zip(*figures, strict=True)]
    room = width - place_width - sum(widths) - 2 * len(widths)
    has_status = room >= _STATUS_WIDTH + 16 and not is_league
    longest = max((cell_len(contest.name(row.entry.id)) for row in shown), default=0)
    name_width = min(room - _STATUS_WIDTH, longest + 1) if has_status else room
    lines = [heading("Standings", width, aside)]
    for row, cells in zip(shown, figures, strict=True):
        place, entry = row.placing.place, row.entry.id
        style = PLAYING if entry in playing else FAINT if row.placing.is_out else PLAIN
        if place in MEDALS and not row.placing.is_void and contest.format.has_podium:
            style = MEDALS[place]
        name = pad(clip_name(contest.name(entry), name_width), name_width)
        lines.append(
            [
                Segment(f"{wording.place(row.placing):>{place_width}} {name}", style),
                Segment(pad(f" {wording.status(row.placing)}", room - name_width), FAINT),
                Segment(f" {'  '.join(map(str.rjust, cells, widths))}", style),
            ]
        )
    if len(shown) < len(rows):
        still_in = sum(not row.placing.is_out for row in rows)
        is_telling = contest.format.has_podium and not (is_league or contest.format.finished)
        count = f"; {still_in} still in" if is_telling else ""
        lines.append(
            [Segment(clip(f"{first + 1}-{first + len(shown)} of {len(rows)}{count}", width), FAINT)]
        )
    return lines


def _league_figures(row: Standing, ratings: Mapping[str, str]) -> list[str]:
    points = halves(row.placing.league.points) if row.placing.league else ""
    return [points, wording.record(row.tally), ratings.get(row.entry.id, "")]


def verdicts(contest: Contest, width: int) -> Iterator[Line]:
    """Newest first."""
    yield heading("Verdicts", width)
    name_width = max(12, width // 4)
    for game in reversed(contest.recent):
        if match := match_decided_by(contest, game):
            text = f"{match.title}: {match_result(contest, match, name_width)}"
            yield [Segment(clip(text, width), GOOD)]
        label = f"Game {game.id}: "
        text = clip(game_result(contest, game, name_width), width - len(label))
        yield [Segment(label, FAINT), Segment(text, BAD if any(game.at_fault) else PLAIN)]
