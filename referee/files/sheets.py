"""CSV files as course sites and spreadsheets save them, read and written back."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.errors import InputError
from referee.files.reading import BOM, read_as_saved
from referee.text import one_line

LIMIT_MB = 5
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_FORMULA = re.compile(r"(?!-\d+(?:[.,]\d+)?\Z)[-=+@\t\r]")  # a negative number is none
_FORMAT = '"CSV UTF-8"'


@dataclass(frozen=True)
class Sheet:
    name: str  # for messages
    rows: list[list[str]]  # cells untrimmed; rows may differ in length, and a blank line is []
    lines: list[int]  # where each row starts in the file, from 1
    delimiter: str
    preamble: str  # the byte order mark and the `sep=` line
    sources: list[str]  # each row as it was written

    def cell(self, row: int, column: int) -> str:
        """Trimmed, and empty past the end of a short row."""
        cells = self.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def with_cells(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """The file with new text at each (row, column), and every other byte as it was."""
        sources = list(self.sources)
        for (row, column), text in changes.items():
            sources[row] = _with_cell(sources[row], column, text, self.delimiter)
        return (self.preamble + "".join(sources)).encode("utf-8")


def read_sheet(path: Path) -> Sheet:
    name = one_line(str(path))
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(f"{name} is a workbook. Save it as {_FORMAT}, and give that file.")
    text = read_as_saved(path, name, LIMIT_MB, _FORMAT)
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text. Save it again as {_FORMAT}.")
    stated = re.match(rf'(?i){BOM}?"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text)
    preamble = stated[0] if stated else BOM if text.startswith(BOM) else ""
    body = text.removeprefix(preamble)
    delimiter = stated[1] if stated else _delimiter(body)

    written = io.StringIO(body, newline="").readlines()
    csv.field_size_limit(LIMIT_MB << 20)
    reader = csv.reader(written, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, lines, sources = [], [], []
    first_line, start = 2 if stated else 1, 0
    try:
        for row in reader:
            rows.append(row)
            lines.append(first_line + start)
            sources.append("".join(written[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        raise InputError(
            f'{name}, line {first_line + start}: a cell that opens with a quote (") does not end '
            f"with one. Add or remove the quote.\n    {one_line(written[start], 120)}"
        ) from None
    return Sheet(name, rows, lines, delimiter, preamble, sources)


def _delimiter(text: str) -> str:
    """The one on most lines. A comma loses a tie, since names and numbers hold commas too."""
    unquoted = re.sub(r'"[^"]*"', "", text)
    lines = unquoted.splitlines()
    found = [mark for mark in "\t;," if mark in unquoted]
    return max(
        found,
        key=lambda mark: (sum(mark in line for line in lines), unquoted.count(mark)),
        default=",",
    )


def _with_cell(source: str, column: int, text: str, delimiter: str) -> str:
    """The csv module would quote the row's other cells in its own way."""
    row, mark = source.rstrip("\r\n"), re.escape(delimiter)
    cells = re.findall(rf'( *"[^"]*(?:""[^"]*)*"|[^{mark}]*){mark}', row + delimiter)
    cells += [""] * (column + 1 - len(cells))
    if cells[column].startswith('"') or re.search(rf'^ |["\r\n{mark}]', text):
        text = '"' + text.replace('"', '""') + '"'
    cells[column] = text
    return delimiter.join(cells) + source[len(row) :]


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def marked_for_excel(text: str) -> str:
    """Excel reads accents rightly only from a file that starts with this mark."""
    return text if text.isascii() else f"\ufeff{text}"


def plain_number(value: float) -> float:
    return int(value) if value == int(value) else value


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
