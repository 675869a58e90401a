"""Each author's mark from a grading, for a gradebook."""

import re
from pathlib import Path

from referee.entries import Author
from referee.errors import InputError
from referee.marking.grading.carry_rulings import GradedTournament
from referee.marking.grading.grades_csv import SHEET, Grade, grade_of, own_marks
from referee.marking.grading.scoring import REQUIREMENTS, mark_entries
from referee.reporter import Reporter
from referee.text import counted, one_line, quoted
from referee.tournament import Contest
from referee.tournament.points import Earner, earners_of


def earners_in(
    contest: Contest, target: Path, requirement_points: float, reporter: Reporter
) -> list[Earner]:
    """Of marks, or of prizes. `target` is what the user named."""
    if contest.format.verb == "grade":
        return _graded_earners(contest, requirement_points, reporter)
    return earners_of(contest, target)


def _graded_earners(
    contest: Contest, requirement_points: float, reporter: Reporter
) -> list[Earner]:
    """The requirements that it meets, its benchmarks, and the instructor's own marks."""
    folder = contest.store.folder
    tournament = GradedTournament(folder, None, reporter)
    tournament.carry_rulings()
    contest.refresh()
    if not contest.format.finished:
        command = quoted("referee", "grade", folder)
        raise InputError(f"These grades have games left to play. Finish them with: {command}")
    grades = [grade_of(marks) for marks in mark_entries(contest, tournament.save_link())]
    earners, typed = [], own_marks(folder / SHEET, grades)
    for grade, cells in zip(grades, typed, strict=True):
        met = sum(getattr(grade, key) for key in REQUIREMENTS)
        own = (_worth(folder, grade, *cell, requirement_points) for cell in cells.items())
        points = (
            0 if grade.disqualified else met * requirement_points + grade.ladder_points + sum(own)
        )
        entry = contest.entries[grade.entry]
        if entry.authors or not entry.built_in:
            authors = entry.authors or [Author(entry.name)]
            earners += [Earner(author, entry.id, round(points, 2)) for author in authors]
    reporter.tell(
        f"A mark is {requirement_points:g} for each requirement met, plus the benchmarks' points, "
        f"plus your own marks. {SHEET} has {counted(sum(map(len, typed)), 'mark')} of yours."
    )
    return earners


def _worth(folder: Path, grade: Grade, column: str, cell: str, requirement_points: float) -> float:
    if (word := cell.strip().lower()) in ("yes", "no"):
        return requirement_points * (word == "yes")
    if not re.fullmatch(r"-?\d{1,6}([.,]\d\d?)?", word):
        raise InputError(
            f"{folder / SHEET}: {one_line(grade.entry)} has {one_line(cell, 40)!r} under {column}. "
            "Write a number of points, or yes or no. Remarks can go in a column of their own."
        )
    return float(word.replace(",", "."))
