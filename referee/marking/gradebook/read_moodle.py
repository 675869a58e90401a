"""Moodle's grading worksheet. Its titles are translated, so columns are also found by position.

The order is: identifier, name, the ids that the site shows, status, [group], [marker], grade,
maximum grade or scale, [workflow state], whether the grade can be changed, and then the rest.
"""

import re
from collections import Counter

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

# Since it gained several markers for one submission, its upload takes a grade of 0 for no change.
MOODLE = Site("Moodle", delimiters=",", allows_extra=False, may_skip_zero=True)
_IDENTIFIER = re.compile(r"([^\d@]{2,})(\d+)")  # "Participant 4711", "Teilnehmer/in4711"
_NO = {"no", "non", "nein", "nee", "nej", "nei", "ne", "nie", "não", "ei", "ez", "нет"}
_IDS = ("id number", "username", "email address")


def read_moodle(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    """None if the sheet is not from Moodle."""
    layout = _layout(sheet)
    if layout is None:
        if sheet.rows and {"identifier", "grade"} <= set(titles_in(sheet, 0)):
            raise InputError(
                f"{sheet.name} lists no participants. In Moodle, clear the filters on the list of "
                "submissions, and download the worksheet again."
            )
        return None
    header, identifier, rows = layout
    check_widths(sheet, header, rows)
    titles = titles_in(sheet, header)
    columns = [[sheet.cell(row, column) for row in rows] for column in range(len(titles))]

    def titled(title: str, otherwise: int) -> int:
        return titles.index(title) if title in titles else otherwise

    if "scale" in titles or any(_is_scale(cells) for cells in columns[identifier + 1 :]):
        raise InputError(
            f"{sheet.name} is for an assignment that is graded on a scale. "
            "In Moodle, set its grade type to points, and download the worksheet again."
        )
    tops = [c for c in range(identifier + 3, len(titles)) if _is_maximum(columns, c)]
    if not tops and "grade" not in titles and wanted is None:
        return None
    grade = _column(sheet, header, columns, tops, wanted)
    top = titled("maximum grade", grade + 1)
    maximum = _usual_number(columns[top]) if top < len(columns) else ""
    for row in rows if maximum else ():
        if number(sheet.cell(row, top)) != number(maximum):
            raise InputError(
                f"{sheet.name}, line {sheet.lines[row]}: the maximum grade is "
                f"{one_line(sheet.cell(row, top), 40)!r}, and {maximum} elsewhere, so this row's "
                "cells may have moved. Download the worksheet again, and give it unchanged."
            )

    name = titled("full name", identifier + 1)
    # With anonymous marking, the status comes where the name would.
    has_names = "full name" in titles or (
        name < grade - 1 and len(set(columns[name])) > len(rows) / 2
    )
    ids = [c for c, title in enumerate(titles) if title in _IDS] or [
        c for c in range(name + 1, grade - 1) if _are_ids(columns[c])
    ]
    teams = [titles.index("group")] if "group" in titles else range(name + 1, grade)[-2:]
    locks = {titled("grade can be changed", top + 1), titled("grade can be changed", top + 2)}
    students = [
        Student(
            row,
            site_id=re.sub(r"\D", "", sheet.cell(row, identifier)),
            name=sheet.cell(row, name) if has_names else "",
            ids=tuple(sheet.cell(row, column) for column in ids),
            teams=tuple(sheet.cell(row, column) for column in teams if column not in ids),
            is_locked=any(sheet.cell(row, column).casefold() in _NO for column in locks),
        )
        for row in rows
    ]
    return Gradebook(MOODLE, sheet, header, grade, students, maximum)


def _layout(sheet: Sheet) -> tuple[int, int, list[int]] | None:
    """The row of titles, the column of identifiers, and the participants' rows."""
    full = [row for row, cells in enumerate(sheet.rows) if sum(map(bool, cells)) >= 3]
    if len(full) < 2:
        return None
    titled = (row for row in full if "identifier" in titles_in(sheet, row))
    header = next(titled, full[0])
    titles = titles_in(sheet, header)
    first = next((column for column, title in enumerate(titles) if title), 0)
    column = titles.index("identifier") if "identifier" in titles else first
    below = range(header + 1, len(sheet.rows))
    found = {r: m[1].strip() for r in below if (m := _IDENTIFIER.fullmatch(sheet.cell(r, column)))}
    if not found:
        return None
    [(word, _)] = Counter(map(title_key, found.values())).most_common(1)
    return header, column, [row for row in found if title_key(found[row]) == word]


def _column(
    sheet: Sheet, header: int, columns: list[list[str]], tops: list[int], wanted: str | None
) -> int:
    titles = titles_in(sheet, header)
    likely = [c for c, title in enumerate(titles) if title == "grade"] or [top - 1 for top in tops]
    choices = likely or [c for c, cells in enumerate(columns) if titles[c] and _are_grades(cells)]
    found = likely if wanted is None else [c for c in choices if titles[c] == title_key(wanted)]
    if len(found) == 1:
        return found[0]
    if not choices:
        raise InputError(f"{sheet.name} has no column of grades. Download the worksheet again.")
    problem = "has several columns that could be the grade."
    if wanted is not None and not found:
        problem = f"has no column of grades called {one_line(wanted)!r}."
    raise column_choice(problem, sheet, header, choices)


def _is_maximum(columns: list[list[str]], column: int) -> bool:
    """One number all the way down, with grades before it and no further number after it."""
    return (
        bool(_usual_number(columns[column]))
        and _are_grades(columns[column - 1])
        and not any(map(_usual_number, columns[column + 1 : column + 2]))
    )


def _usual_number(cells: list[str]) -> str:
    """The number that most of the cells hold, as it is written; or nothing."""
    numbers = list(map(number, cells))
    [(usual, count)] = Counter(numbers).most_common(1)
    return cells[numbers.index(usual)] if usual is not None and count > len(cells) / 2 else ""


def _are_grades(cells: list[str]) -> bool:
    return all(number(cell) is not None for cell in cells if cell)


def _is_scale(cells: list[str]) -> bool:
    """A scale lists its steps in every row, one on each line."""
    return len(cells) > 1 and len(set(cells)) == 1 and "\n" in cells[0]


def _are_ids(cells: list[str]) -> bool:
    given = [cell for cell in cells if cell]
    return len(set(given)) == len(given) and not any(" " in cell for cell in given)
