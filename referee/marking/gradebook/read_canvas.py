"""Canvas's gradebook export. Its titles are English in every language."""

import re
from dataclasses import replace

from referee.errors import InputError
from referee.files.sheets import Sheet
from referee.marking.gradebook.book import (
    Gradebook,
    Site,
    Student,
    check_widths,
    column_choice,
    number,
    title_key,
    titles_in,
)
from referee.text import one_line

CANVAS = Site("Canvas", delimiters=",;", allows_extra=True)
_NAMES = ("student", "firstname", "lastname")
_IDS = ("sis user id", "sis login id", "integration id")
_ABOUT_STUDENT = (*_NAMES, *_IDS, "id", "root account", "section")
_TOTAL = re.compile(r"(current|final) (score|points|grade)|override (score|grade)")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


def read_canvas(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    """None if the sheet is not from Canvas."""
    header = next((row for row in range(len(sheet.rows)) if _is_header(sheet, row)), None)
    if header is None:
        return None
    titles = titles_in(sheet, header)
    names = [titles.index(title) for title in _NAMES if title in titles]
    ids = [titles.index(title) for title in _IDS if title in titles]
    site_id = titles.index("id")
    students, possible = [], None
    for row in range(header + 1, len(sheet.rows)):
        name = " ".join(sheet.cell(row, column) for column in names).strip()
        if title_key(name) == "points possible":
            possible = row
        elif sheet.cell(row, site_id) or (name and any(sheet.cell(row, c) for c in ids)):
            known_as = tuple(sheet.cell(row, column) for column in ids)
            students.append(Student(row, sheet.cell(row, site_id), name, known_as))
    if not students:
        raise InputError(f"{sheet.name} lists no students. Export the entire gradebook.")
    check_widths(sheet, header, [student.row for student in students])

    maxima = [sheet.cell(possible, c) if possible else "" for c in range(len(titles))]
    column = _column(sheet, header, maxima, wanted)
    students = [
        replace(student, is_locked=sheet.cell(student.row, column) == "N/A") for student in students
    ]
    new = "This title has no id. Canvas offers to make a new assignment, unless one has the title."
    notes = () if _ASSIGNMENT.fullmatch(titles[column]) else (new,)
    return Gradebook(CANVAS, sheet, header, column, students, maxima[column], notes)


def _is_header(sheet: Sheet, row: int) -> bool:
    titles = set(titles_in(sheet, row))
    return titles >= {"id", "section"} and not titles.isdisjoint(_NAMES)


def _column(sheet: Sheet, header: int, maxima: list[str], wanted: str | None) -> int:
    titles = titles_in(sheet, header)
    writable = [
        column
        for column, title in enumerate(titles)
        if title
        and title not in _ABOUT_STUDENT
        and not _TOTAL.search(title)
        and not maxima[column].startswith("(")  # "(read only)", which is translated
    ]
    # The rest are columns of notes, or were added by the instructor.
    assignments = [
        c for c in writable if _ASSIGNMENT.fullmatch(titles[c]) or number(maxima[c]) is not None
    ]
    if wanted is None:
        found, problem = assignments, f"has {len(assignments)} assignments."
    else:
        key, shown = title_key(wanted), repr(one_line(wanted))
        found = [column for column in writable if key in _spellings(titles[column])]
        problem = f"has {len(found)} assignments called {shown}."
        if not found:
            problem = f"has no assignment {shown}. (For a new one, publish it and export again.)"
        if not found and key in titles:
            problem = f"has {shown}, but Canvas takes no grades from that column."
    if len(found) == 1:
        return found[0]
    if not found and not assignments:
        raise InputError(
            f"{sheet.name} has no assignment to fill in. Publish one in Canvas, and export again."
        )
    raise column_choice(problem, sheet, header, found or assignments)


def _spellings(title: str) -> tuple[str, ...]:
    parts = _ASSIGNMENT.fullmatch(title)
    return (title, *parts.groups()) if parts else (title,)
