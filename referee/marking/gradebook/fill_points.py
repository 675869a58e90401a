"""Fills the authors' points into a grade sheet, and accounts for every one of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from referee.errors import InputError
from referee.files.sheets import read_sheet
from referee.files.writing import write_new
from referee.marking.gradebook.book import Gradebook, Student, number
from referee.marking.gradebook.match_rows import By, Matcher
from referee.marking.gradebook.read_canvas import read_canvas
from referee.marking.gradebook.read_moodle import read_moodle
from referee.text import one_line
from referee.tournament.points import Earner


class Remark(StrEnum):
    """What the instructor should know before uploading, with the gravest last."""

    TEAM = "Matched as a group, and each member gets the points"
    NAME_ONLY = "Matched by name only"
    NO_ROW = "No row for these authors, who earned nothing"
    DOUBTFUL = "Matched by id or address, but check that it is the same person"
    TWO_ENTRIES = "In more than one entry, and given the highest points"
    REPLACED = "Grades that were replaced"
    ZEROED = "Replaced by 0. If the upload skips a 0, the old grade stays, so check these"
    EXTRA = "Above the maximum grade, which counts as extra credit"
    LOCKED = "Not filled in, because the site takes no grade in these rows"
    TOO_HIGH = "ABOVE THE MAXIMUM GRADE, so the site will skip them. Raise it before you upload"
    POINTS_LOCKED = "EARNED POINTS, but the site takes no grade in their rows. Unlock or assign"
    POINTS_LOST = "EARNED POINTS, but match no row. Enter these on the site yourself"


LOSSES = (Remark.TOO_HIGH, Remark.POINTS_LOCKED, Remark.POINTS_LOST)
_REMARK_FOR = {By.TEAM: Remark.TEAM, By.NAME: Remark.NAME_ONLY, By.DOUBTFUL_ID: Remark.DOUBTFUL}


@dataclass(frozen=True)
class Filled:
    book: Gradebook
    content: bytes
    points: dict[Student, float]
    remarks: dict[Remark, list[str]]

    @property
    def zeros_at_risk(self) -> int:
        """Rows that were given 0, which the site's upload may skip."""
        new = (s for s, p in self.points.items() if not p and number(self.book.grade(s)) != 0)
        return sum(1 for _ in new) if self.book.site.may_skip_zero else 0

    @property
    def loses_points(self) -> bool:
        return any(remark in LOSSES for remark in self.remarks)


def fill_gradebook(
    sheet: Path, column: str | None, earners: Sequence[Earner], out: Path | None
) -> tuple[Filled, Path]:
    """With the file that was written."""
    filled = fill(read_gradebook(sheet, column), earners)
    write_new(out := out or sheet.with_name(f"{sheet.stem}-points.csv"), filled.content)
    return filled, out


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    sheet = read_sheet(path)
    if not any(map(any, sheet.rows)):
        raise InputError(f"{sheet.name} is empty. Download it again.")
    book = read_canvas(sheet, column) or read_moodle(sheet, column)
    if book is None:
        raise InputError(
            f"{sheet.name} is not a grade sheet that the referee knows. Give Moodle's grading "
            "worksheet (from the assignment's list of submissions) or Canvas's gradebook export, "
            "with no column moved or removed. For a plain list of points, leave out --sheet."
        )
    return book


def fill(book: Gradebook, earners: Sequence[Earner]) -> Filled:
    remarks: dict[Remark, list[str]] = {remark: [] for remark in Remark}
    claims = _claims(book, earners, remarks)
    maximum, mark = number(book.maximum), book.decimal_mark
    changes, given = {}, {}
    for student, claimants in claims.items():
        points, who, old = max(c.points for c in claimants), _student(student), book.grade(student)
        if len(claimants) > 1:
            entries = ", ".join(f"{c.entry} ({_text(c.points)})" for c in claimants)
            remarks[Remark.TWO_ENTRIES].append(f"{who}: {entries}")
        if student.is_locked:
            remark = Remark.POINTS_LOCKED if points else Remark.LOCKED
            remarks[remark].append(f"{who}: {_points(points)}")
            continue
        given[student] = points
        if maximum is not None and points > maximum:
            remark = Remark.EXTRA if book.site.allows_extra else Remark.TOO_HIGH
            remarks[remark].append(f"{who}: {_text(points)} of {_text(maximum)}")
        if number(old) != points:
            changes[student.row, book.column] = new = _text(points).replace(".", mark)
            if old:
                remark = (
                    Remark.ZEROED if book.site.may_skip_zero and not points else Remark.REPLACED
                )
                remarks[remark].append(f"{who}: was {one_line(old, 40)}, now {new}")
    made = {remark: lines for remark, lines in remarks.items() if lines}
    return Filled(book, book.sheet.with_cells(changes), given, made)


def _claims(
    book: Gradebook, earners: Sequence[Earner], remarks: dict[Remark, list[str]]
) -> dict[Student, list[Earner]]:
    matcher = Matcher(book.students, earners)
    claims: dict[Student, list[Earner]] = defaultdict(list)
    for earner in earners:
        found, who = matcher.find(earner.author), _author(earner)
        if not found.students:
            remark = Remark.POINTS_LOST if earner.points else Remark.NO_ROW
            details = [_points(earner.points) if earner.points else "", found.why_not]
            remarks[remark].append(": ".join(filter(None, [who, *details])))
        elif found.by in _REMARK_FOR:
            rows = "; ".join(map(_student, found.students))
            remarks[_REMARK_FOR[found.by]].append(f"{who} → {rows}")
        for student in found.students:
            if all(other.entry != earner.entry for other in claims[student]):
                claims[student].append(earner)
            elif found.by is not By.TEAM:  # one partner may have given the other's id
                remarks[Remark.DOUBTFUL].append(f"{who} → {_student(student)}, as does a partner")
    if not claims:
        examples = [*remarks[Remark.POINTS_LOST], *remarks[Remark.NO_ROW]]
        raise InputError(
            f"No author matches a row of {book.sheet.name}, so nothing was written. Check that it "
            "is this class's sheet. The authors are:\n    " + "\n    ".join(examples)
        )
    return claims


def _author(earner: Earner) -> str:
    author = earner.author
    id_ = author.id or author.email or author.site_id
    return one_line(f"{author.name} ({f'{id_}, ' if id_ else ''}entry {earner.entry})")


def _student(student: Student) -> str:
    return one_line(student.name or f"Participant {student.site_id}", 80)


def _text(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def _points(points: float) -> str:
    return f"{_text(points)} point{'' if points == 1 else 's'}"
