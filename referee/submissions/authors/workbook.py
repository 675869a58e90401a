"""Reads an .xlsx roster into the rows that its sheets show."""

import re
import warnings
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import InputError
from referee.files.sheets import LIMIT_MB, Sheet
from referee.text import one_line

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

SUFFIXES = (".xlsx", ".xlsm")
_UNPACKED_MB, _MOST_CELLS = 50, 1_000_000
_EXACT = 10**15  # a spreadsheet keeps 15 digits


def read_workbook(path: Path) -> list[Sheet]:
    """Those of its sheets that are not hidden."""
    from openpyxl import load_workbook

    name = one_line(str(path))
    try:
        if path.stat().st_size > LIMIT_MB << 20:
            raise InputError(f"{name} is larger than the limit of {LIMIT_MB} MB.")
        with zipfile.ZipFile(path) as parts:
            if sum(part.file_size for part in parts.infolist()) > _UNPACKED_MB << 20:
                raise InputError(f"{name} unpacks to more than the limit of {_UNPACKED_MB} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(path, data_only=True)
    except InputError:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{name} is damaged, has a password, or is not an Excel workbook. Save it again as "
            '.xlsx with no password, or as "CSV UTF-8".'
        ) from None
    shown = [page for page in book.worksheets if page.sheet_state == "visible"]
    return [
        _sheet(page, f"{name}, sheet {one_line(page.title)}" if shown[1:] else name)
        for page in shown
    ]


def _sheet(page: "Worksheet", name: str) -> Sheet:
    if page.max_row * page.max_column > _MOST_CELLS:
        raise InputError(
            f"{name} spans more than the limit of {_MOST_CELLS:,} cells. Copy the list of students "
            "into a new workbook."
        )
    rows = [[_text(cell.value, cell.number_format) for cell in row] for row in page.iter_rows()]
    for merged in page.merged_cells.ranges:  # such as a team's name, beside all its members
        top, *below = rows[merged.min_row - 1 : merged.max_row]
        for row in below:
            row[merged.min_col - 1] = top[merged.min_col - 1]
    return Sheet(name, rows, list(range(1, len(rows) + 1)), delimiter="", preamble="", sources=[])


def _text(value: object, number_format: str) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if abs(value) >= _EXACT:
        return f"{value:E}"
    # A format such as 000000 is how a sheet keeps the zeros that lead a student number.
    width = len(number_format) if re.fullmatch("0+", number_format) else 0
    return str(value) if value % 1 else str(int(value)).zfill(width)
