"""Reads the text and TOML files that people write, and says where they are wrong."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from referee.errors import InputError, suggest
from referee.text import one_line

BOM = "\ufeff"


class TomlTable(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)


T = TypeVar("T", bound=TomlTable)


def read_text(path: Path, shown_as: str) -> str:
    return re.sub(r"\r\n?", "\n", read_as_saved(path, shown_as).removeprefix(BOM))


def read_as_saved(
    path: Path, shown_as: str, limit_mb: int = 1, encoding_name: str = "UTF-8"
) -> str:
    """With its byte order mark and line ends. `encoding_name` is UTF-8 as its editor calls it."""
    try:
        with path.open("rb") as file:
            data = file.read((limit_mb << 20) + 1)
        if len(data) > limit_mb << 20:
            raise InputError(f"{shown_as} is larger than the limit of {limit_mb} MB.")
        return data.decode("utf-8")
    except UnicodeDecodeError:
        raise InputError(
            f"{shown_as} is not UTF-8 text. Save it again as {encoding_name}."
        ) from None
    except OSError as error:
        raise InputError(f"{shown_as} cannot be read: {error.strerror}.") from None


def read_table(path: Path, model: type[T], shown_as: str) -> T:
    return table_from(read_text(path, shown_as), model, shown_as)


def table_from(text: str, model: type[T], shown_as: str) -> T:
    try:
        return checked_table(tomllib.loads(text), model, shown_as, text)
    except ValueError as error:
        raise InputError(f"{shown_as} is not valid TOML: {error}.{_hint(error, text)}") from None
    except RecursionError:
        raise InputError(f"{shown_as} is nested too deeply.") from None


def checked_table(values: dict[str, Any], model: type[T], shown_as: str, text: str = "") -> T:
    """`text` is the file that they came from, if they did."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = [_describe(problem, model, text, shown_as) for problem in error.errors()[:5]]
        raise InputError("\n".join(problems)) from None


def _hint(error: ValueError, text: str) -> str:
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    hints = (
        ("[\u201c\u201d\u2018\u2019\u201e]", 'Use straight quotes (") in place of curly ones.'),
        ("\u00a0", "It has a no-break space: type the line's spaces again."),
        (r"\\", "Write paths with / in place of \\."),
        (r"=\s*\d+,\d", "Write a decimal point, as in 0.5."),
        (r"=\s*[\d.]+\s*[a-zA-Z]", "Write the number without a unit."),
        (r"=\s*(True|False|TRUE|FALSE)\b", "Write true or false in lower case."),
        (r"=\s*\[?\s*[a-zA-Z]", "Put text in quotes."),
    )
    hint = next((hint for pattern, hint in hints if re.search(pattern, line)), "")
    return f" {hint}".rstrip() + (f"\n    {one_line(line, 120)}" if line.strip() else "")


def _describe(problem: ErrorDetails, model: type[TomlTable], text: str, shown_as: str) -> str:
    keys = [part for part in problem["loc"] if isinstance(part, str)]
    path = "".join(
        f".{part}" if isinstance(part, str) else f"[{part + 1}]" for part in problem["loc"][:6]
    )
    name = one_line(path.lstrip("."), 80)
    place = shown_as + _line_of(keys, text)
    if problem["type"] == "missing":
        return f"{place}: `{name}` is missing."
    if problem["type"] == "extra_forbidden":
        return f"{place}: unknown key `{name}`.{_where_it_belongs(keys, model)}"
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    message = re.sub(r"a valid dictionary.*", "a table", message).replace("a valid", "a")
    message = message.replace("a integer", "a whole number")
    given = one_line(repr(problem["input"]), 60)
    return f"{place}: `{name}` is {given}: {message[0].lower()}{message[1:]}."


def _line_of(keys: list[str], text: str) -> str:
    """Where the innermost of these keys is written, since tomllib keeps no positions."""
    code = re.sub(r"(?m)^\s*?#.*$", lambda comment: "\n" * comment[0].count("\n"), text)
    offset = None
    for key in keys[:6]:
        pattern = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?[ \t]*[=.\]]")
        if found := pattern.search(code, offset or 0):
            offset = found.start()
    return "" if offset is None else f", line {code.count(chr(10), 0, offset) + 1}"


def _where_it_belongs(keys: list[str], model: type[TomlTable]) -> str:
    *tables, key = keys
    here: type[TomlTable] | None = model
    for table in tables:
        here = here and _table_in(here.model_fields[table].annotation)
    known = list(here.model_fields) if here else []
    if tables and key in model.model_fields:
        return f" Move it to the top of the file, above [{tables[0]}]."
    for name, field in model.model_fields.items():
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, TomlTable) and key in inner.model_fields:
            return f" It belongs under [{name}]."
    return suggest(key, known) or f" The keys here are: {', '.join(known)}."


def _table_in(annotation: Any) -> type[TomlTable] | None:
    if isinstance(annotation, type) and issubclass(annotation, TomlTable):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)
