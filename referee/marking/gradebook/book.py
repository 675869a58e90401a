"""What Moodle's and Canvas's grade sheets have in common: students, and one column to fill."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.errors import InputError
from referee.files.sheets import Sheet
from referee.text import one_line, quoted


@dataclass(frozen=True)
class Student:
    row: int
    site_id: str
    name: str  # empty where marking is anonymous
    ids: tuple[str, ...]  # student number, login, address: whichever the site is set to show
    teams: tuple[str, ...] = ()
    is_locked: bool = False  # the site will ignore a grade in this row


@dataclass(frozen=True)
class Site:
    name: str
    delimiters: str  # those that its own downloads have
    allows_extra: bool  # whether it takes a grade above the maximum
    may_skip_zero: bool = False


@dataclass(frozen=True)
class Gradebook:
    site: Site
    sheet: Sheet
    header: int
    column: int
    students: list[Student]
    maximum: str  # as written, or empty
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return one_line(self.sheet.cell(self.header, self.column))

    @property
    def has_the_form_of_a_download(self) -> bool:
        return self.sheet.delimiter in self.site.delimiters and self.sheet.lines[self.header] == 1

    def grade(self, student: Student) -> str:
        return self.sheet.cell(student.row, self.column)

    @property
    def decimal_mark(self) -> str:
        """The site reads numbers as it writes them, in the instructor's language."""
        for text in (self.maximum, *map(self.grade, self.students)):
            if number(text) is not None and (marks := re.findall("[.,]", text)):
                return str(marks[-1])
        return "."


def number(text: str) -> float | None:
    """The last comma or point is the decimal mark, which is how Canvas reads it too."""
    digits = "".join(unicodedata.normalize("NFKC", text).split())
    if len(digits) > 40 or not re.fullmatch(r"-?[0-9]+([.,][0-9]+)*([eE][-+]?[0-9]+)?", digits):
        return None
    return float(re.sub(r"[.,](?=.*[.,])", "", digits).replace(",", "."))


def title_key(title: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", title).casefold().replace("_", " ").split())


def titles_in(sheet: Sheet, row: int) -> list[str]:
    return [title_key(title) for title in sheet.rows[row]]


def column_choice(problem: str, sheet: Sheet, header: int, columns: Iterable[int]) -> InputError:
    options = [f"    --column {quoted(one_line(sheet.cell(header, c)))}" for c in columns]
    if len(set(options)) < len(options):
        options.append("Where two columns have one title, remove one of them first.")
    return InputError("\n".join([f"{sheet.name} {problem} Choose one:", *options]))


def check_widths(sheet: Sheet, header: int, rows: Sequence[int]) -> None:
    """In a row with a cell too many, the grade would land in the wrong column."""
    width = len(sheet.rows[header])
    narrowest = min(len(sheet.rows[row]) for row in rows)
    for row in rows:
        cells = sheet.rows[row]
        if len(cells) > max(width, narrowest) or any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"{sheet.name}, line {sheet.lines[row]} has {len(cells)} cells under {width} "
                "titles. Download the sheet again, and give it unchanged."
            )
