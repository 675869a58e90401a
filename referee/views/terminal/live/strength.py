"""The live screen's panel for a friendly: each Elo difference, and how near a verdict is."""

import math

from rich.cells import cell_len
from rich.segment import Segment

from referee.formats import Match, SequentialMatch, Verdict
from referee.formats.series.elo import Elo
from referee.formats.series.sprt import BOUND
from referee.text import counted, halves
from referee.tournament import Contest
from referee.views.account.series import elo_figure, names_in, pair_counts_of
from referee.views.clipping import clip
from referee.views.terminal.styled_lines import Line, bar, heading, pad
from referee.views.terminal.styles import BAD, BOLD, FAINT, GOOD, PLAIN, PLAYING

_SCALES = (25, 50, 100, 200, 400, 800)
_FIGURES_WIDTH = 36


def strength_panel(contest: Contest, width: int) -> list[Line]:
    whole, matches = contest.format, contest.format.matches()
    elos = [pair_counts_of(contest, match).elo for match in matches]
    reach = max((abs(x) for elo in elos for x in elo or () if math.isfinite(x)), default=200)
    scale = next((scale for scale in _SCALES if scale >= reach), _SCALES[-1])
    labels = [f"v {names_in(contest, match, width // 4)[1]}" for match in matches]
    left = max(15, *map(cell_len, labels)) + 1
    track = max(width - left - _FIGURES_WIDTH, 0)
    title = f"Strength of {names_in(contest, matches[0], width // 3)[0]}"
    lines = [heading(title, width, f"Elo with its 95% interval, from -{scale} to +{scale}")]
    for match, label, elo in zip(matches, labels, elos, strict=True):
        lines.append(
            [Segment(pad(label, left)), *_interval(elo, scale, track), *_figures(match, elo)]
        )
    if isinstance(whole, SequentialMatch):
        ways = (("Stronger", whole.ratio, GOOD), ("Not stronger", -whole.ratio, BAD))
        for label, ratio, style in ways:
            part = min(max(ratio / BOUND, 0), 1)
            progress = Segment(f"  {math.floor(100 * part)}% of the way", PLAIN if part else FAINT)
            lines.append([Segment(pad(label, left)), *bar(part, track, style), progress])
        if whole.finished and whole.verdict is Verdict.IDENTICAL:
            del lines[-2:]
    if aside := _set_aside(contest):
        lines.append([Segment(clip(aside, width), PLAYING)])
    return lines


def _interval(elo: Elo | None, scale: int, width: int) -> Line:
    if width < 5:
        return []

    def column(value: float) -> int:
        return round((min(max(value / scale, -1), 1) + 1) / 2 * (width - 1))

    cells = [Segment("┄", FAINT)] * width
    if elo:
        style = GOOD if elo.low > 0 else BAD if elo.high < 0 else PLAYING
        for place in range(column(elo.low), column(elo.high) + 1):
            cells[place] = Segment("━", style)
    cells[column(0)] = Segment("│" if cells[column(0)].text == "┄" else "┿", cells[column(0)].style)
    if elo:
        cells[column(elo.estimate)] = Segment("●", style)
    return list(Segment.simplify(cells))


def _figures(match: Match, elo: Elo | None) -> Line:
    score = Segment(f"  {halves(match.points[0])}-{halves(match.points[1])}", FAINT)
    if not elo:
        return [Segment("  no pair counts yet", FAINT), score]
    estimate, low, high = map(elo_figure, elo)
    return [Segment(f"  {estimate}", BOLD), Segment(f" ({low} to {high})"), score]


def _set_aside(contest: Contest) -> str:
    all_evidence = [pair_counts_of(contest, match) for match in contest.format.matches()]
    counts = {
        "played alike": sum(evidence.alike for evidence in all_evidence),
        "with a forfeit": sum(evidence.forfeited for evidence in all_evidence),
        "left out as repeats": sum(evidence.repeated for evidence in all_evidence),
    }
    return ", ".join(f"{counted(pairs, 'pair')} {what}" for what, pairs in counts.items() if pairs)
