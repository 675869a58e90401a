"""Makes plain UTF-8 source of what students hand in: other encodings, and notebooks."""

import ast
import re
from contextlib import suppress
from importlib.util import decode_source
from pathlib import PurePosixPath
from warnings import catch_warnings

from pydantic import BaseModel, ValidationError

from referee.entries.languages import INCLUDED_SUFFIXES, NOTEBOOK, SOURCE_SUFFIXES
from referee.entries.languages.base import files_ending
from referee.entries.snapshots import Files, content
from referee.errors import InputError

_FOR_IPYTHON = re.compile(r"(?m)^([ \t]*)(?:(?:\w+[ \t]*=[ \t]*)?[%!](?!=).*|[\w.]+\?\??[ \t]*)$")
_CELL_OF_OTHER_CODE = re.compile(r"\s*%%(?!(?:time|capture|writefile|file|prun)\b)")


def not_utf8(files: Files) -> list[str]:
    """A Python file that declares its own encoding is read as it says, and so is not among them."""
    sources = files_ending(files, *SOURCE_SUFFIXES, *INCLUDED_SUFFIXES)
    return [name for name in sources if not _is_readable(name, content(files[name]))]


def as_utf8(files: Files, encoding: str) -> Files:
    """A file that is not in that encoding either stays as it is."""
    converted = Files()
    for name in not_utf8(files) if encoding else ():
        with suppress(UnicodeError):
            if "\0" not in (text := content(files[name]).decode(encoding)):
                converted[name] = text.encode()
    return files | converted


def _is_readable(name: str, data: bytes) -> bool:
    with suppress(UnicodeError, SyntaxError, LookupError):
        return "\0" not in (decode_source(data) if name.endswith(".py") else data.decode())
    return False


class _Cell(BaseModel, defer_build=True):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, object] = {}


class _Notebook(BaseModel, defer_build=True):
    cells: list[_Cell]


def with_notebooks_as_python(files: Files) -> Files:
    """Raises InputError if a notebook is damaged, and nothing else could be the bot."""
    made, damaged = Files(), []
    for name in files_ending(files, NOTEBOOK):
        try:
            notebook = _Notebook.model_validate_json(content(files[name]).decode("utf-8-sig"))
        except (ValidationError, UnicodeError):
            damaged.append(name)
        else:
            made[str(PurePosixPath(name).with_suffix(".py"))] = _as_python(notebook).encode()
    if damaged and not (made or files_ending(files, *SOURCE_SUFFIXES - {NOTEBOOK})):
        raise InputError(f"{damaged[0]} is not a notebook as Jupyter saves it. Save it again.")
    return made | files


def _as_python(notebook: _Notebook) -> str:
    parts = []
    for number, cell in enumerate(notebook.cells, 1):
        code, tags = "".join(cell.source), str(cell.metadata.get("tags"))
        is_skipped = "skip-execution" in tags or _CELL_OF_OTHER_CODE.match(code)
        if cell.cell_type == "code" and not is_skipped:
            parts.append(f"# Cell {number}\n{_without_magics(code)}\n")
    built_in = ["display = print\n"] if any("display(" in part for part in parts) else []
    return "\n".join([*built_in, *parts])


def _without_magics(code: str) -> str:
    """In valid Python, a line that starts with % is no magic."""
    try:
        with catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _FOR_IPYTHON.sub(r"\1pass", code)
    return code
