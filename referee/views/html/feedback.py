"""The page that an entry's authors get after grading. It holds nothing of any other entry."""

from functools import partial
from statistics import median_low
from typing import NamedTuple

from referee.arena.record import Ending
from referee.arena.verdicts import WHAT_IT_DID
from referee.course.advice import fix_for, needs_the_start
from referee.course.grading.scoring import BenchmarkGames, GradedGame, Marks
from referee.entries.options import with_options
from referee.games import History
from referee.text import printable
from referee.tournament.contest import Contest
from referee.views.diagram import Diagram, diagram_of
from referee.views.html.pages import render
from referee.views.notation import written_line
from referee.views.rerun_command import play_command

_REQUIREMENTS = {
    "starts": "It starts",
    "never_late": "It is never late",
    "never_illegal": "It never moves illegally",
    "beats_sample": "It always beats sample",
}


class _Forfeit(NamedTuple):
    detail: str
    diagram: Diagram | None
    trace: str
    fix: str


def feedback_page(contest: Contest, marks: Marks) -> str:
    forfeits: dict[Ending, GradedGame] = {}
    for attempt in marks.attempts:
        if attempt.is_forfeit and not attempt.benchmark_forfeited:
            forfeits.setdefault(attempt.game.record.ending, attempt)
    figures: dict[str, list[float]] = {
        "Time a move, ms": [round(move.ms) for move in marks.moves],
        "Depth": marks.reported("depth"),
        "Nodes a move": marks.reported("nodes"),
    }
    needs_start = needs_the_start((game.record, color) for game, color in marks.attempts)
    return render(
        "feedback.html",
        contest=contest,
        marks=marks,
        requirements={_REQUIREMENTS[key]: is_met for key, is_met in marks.requirements.items()},
        forfeits=[_forfeit(contest, attempt, needs_start) for attempt in forfeits.values()],
        figures={
            title: [f"{round(pick(values), 1):,.12g}" for pick in (median_low, max)]
            for title, values in figures.items()
            if values
        },
        result=_result,
        opening=lambda attempt: written_line(contest.game, attempt.game.record.opening),
        command=partial(_command, contest),
    )


def _forfeit(contest: Contest, attempt: GradedGame, needs_start: bool) -> _Forfeit:
    record = attempt.game.record
    history = History(contest.game, record.all_moves)
    return _Forfeit(
        record.detail,
        None if record.ending == Ending.NO_START else diagram_of(history),
        printable(record.evidence[0].trace),
        fix_for(record, needs_start),
    )


def _result(attempt: GradedGame) -> str:
    record = attempt.game.record
    if attempt.is_forfeit:
        return WHAT_IT_DID[record.ending]
    verb = {1: "won", 0.5: "drew", 0: "lost"}[attempt.points]
    if not record.score or attempt.benchmark_forfeited:
        return f"{verb} {record.reason}".rstrip()
    own = record.score[attempt.color]
    return f"{verb} {own}-{sum(record.score.values()) - own}"


def _command(contest: Contest, series: BenchmarkGames) -> str:
    """Repeats the first game that was not won, if the students have that opponent."""
    attempt = next((attempt for attempt in series.attempts if attempt.points < 1), None)
    if not (attempt and series.opponent.built_in):
        return ""
    record = attempt.game.record
    opponent = with_options(series.opponent.source.name, series.opponent.options)
    bots = ["YOUR_BOT" if color == attempt.color else opponent for color in record.players]
    settings = contest.settings
    rules = (
        "COURSE_FILE" if settings.course or settings.supplies or settings.limits.has_bank else None
    )
    return play_command(contest.game, bots, record.opening, record.seed, rules)
