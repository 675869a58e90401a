"""The podium: the best three, with their authors and exam points."""

from rich.segment import Segment
from rich.style import Style

from referee.tournament.contest import Contest, Standing
from referee.views import wording
from referee.views.clipping import clip, clip_name
from referee.views.terminal.styled_lines import BOLD, FAINT, GOOD, MEDALS, Line, beside, centred

_STEP_HEIGHTS = (4, 3, 2)
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def podium(contest: Contest, rows: list[Standing], width: int) -> list[Line]:
    best = [row for row in rows[:3] if row.placing.place and not row.placing.is_void]
    if not best:
        return [
            [],
            centred([Segment("No entry has a place on the podium.")], width),
        ]
    step_width = min(34, (width - 2) // 3)
    steps = [_step(contest, row, rank, step_width) for rank, row in enumerate(best)]
    tallest = max(map(len, steps))
    standing = [[[Segment(" " * step_width)]] * (tallest - len(step)) + step for step in steps]
    standing[:2] = reversed(standing[:2])  # the winner stands in the middle
    lines = beside(standing, 1)
    if others := [row for row in rows[3:] if row.prize]:
        earned = "; ".join(f"{contest.name(row.entry.id)}: {wording.prize(row)}" for row in others)
        lines.append([Segment(clip(f"Passed down to {earned}", width), GOOD)])
    return [centred(line, width) for line in lines]


def _step(contest: Contest, row: Standing, rank: int, width: int) -> list[Line]:
    place = row.placing.place or 0
    medal = MEDALS.get(place, BOLD)
    lines = [[Segment(clip_name(contest.name(row.entry.id), width), medal)]]
    if authors := ", ".join(contest.authors(row.entry.id)):
        lines.append([Segment(clip(authors, width))])
    if row.prize:
        lines.append([Segment(wording.prize(row), GOOD + BOLD)])
    elif contest.settings.prizes:
        lines.append([Segment("no points" if row.entry.prize else "plays for no points", FAINT)])
    faces = [_ORDINALS.get(place, f"{place}th"), *[""] * (_STEP_HEIGHTS[rank] - 2)]
    lines.append([Segment("▄" * width, medal)])
    lines += [[Segment(face.center(width), medal + Style(reverse=True))] for face in faces]
    return [centred(line, width) for line in lines]
