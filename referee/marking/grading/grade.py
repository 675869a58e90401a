"""Plays the games of a grading, and writes its sheet and feedback pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from referee.errors import InputError
from referee.files.writing import Drafts
from referee.marking.grading.carry_rulings import GradedTournament
from referee.marking.grading.grades_csv import FEEDBACK, SHEET, Grade, draft_sheet, grade_of
from referee.marking.grading.plan import is_one_bot, plan_grading, plan_grading_one, try_benchmarks
from referee.marking.grading.scoring import Marks, mark_entries
from referee.text import counted
from referee.tournament import Contest, Plan
from referee.tournament.config.plan import Overrides
from referee.tournament.config.settings_file import CourseRules, read_rules
from referee.tournament.results.folders import default_results, is_results, new_friendly_folder
from referee.tournament.session import RunOptions, RunReporter, open_run


class Graded(NamedTuple):
    contest: Contest
    grades: list[Grade]
    alone: tuple[Marks, CourseRules] | None  # if it was one bot


@contextmanager
def grade_entries(
    target: Path,
    overrides: Overrides,
    options: RunOptions,
    reporter: RunReporter,
    feedback_page: Callable[[Contest, Marks], str],
    as_one_bot: bool = False,
) -> Iterator[Graded]:
    """One bot is edited between gradings, so by default each gets a new folder in the cache."""
    fresh, out, marks, given = options.fresh, options.out, None, None
    plan: Plan | None
    if as_one_bot or overrides.rules or is_one_bot(target, overrides.game):
        (given, plan) = plan_grading_one(target, overrides)
        folder = out or new_friendly_folder()
    elif not is_results(target):
        plan, folder = plan_grading(target, overrides), out or default_results(target, "grades")
    elif (
        fresh or out or overrides != Overrides() or read_rules(target).settings.kind.verb != "grade"
    ):
        raise InputError(f"{target} holds results. Give the folder of bots or the tournament file.")
    else:
        plan, folder = None, target
    if plan and plan.settings.benchmarks[1:] and (fresh or not is_results(folder)):
        try_benchmarks(plan, reporter)
    tournament = GradedTournament(folder, target if plan else None, reporter)
    if not fresh and is_results(folder):  # first, or a mended bot would be refused as edited
        tournament.carry_rulings()
    with open_run(folder, plan, options, reporter) as session:
        contest, grades = session.contest, []
        tournament.carry_rulings()
        tournament.save_link()
        contest.refresh()
        if not contest.format.finished:
            games = counted(sum(contest.format.games_left()), "game")
            reporter.begin(f"Grading {contest.settings.name}: up to {games} to play")
            session.play()
        (folder / FEEDBACK).mkdir(exist_ok=True)
        with Drafts() as drafts:
            for marks in mark_entries(contest, tournament.save_link()):
                grades.append(grade_of(marks))
                drafts.add(folder / grades[-1].feedback, feedback_page(contest, marks))
            draft_sheet(drafts, folder / SHEET, grades, reporter)
        yield Graded(contest, grades, (marks, given) if marks and given else None)
