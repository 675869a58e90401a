"""Lists what a script can depend on. released-interface.json is this list for the last release."""

import csv
import io
import json
from enum import EnumType
from typing import get_args

import typer
from pydantic import BaseModel
from typer.core import TyperArgument

_JSON_COMMANDS = {
    "standings": ("standings", "league.results", "--json"),
    "export": ("export", "league.results", "--to", "json"),
    "play": ("play", "bots/ada", "bots/eve.py", "--json"),
    "check": ("check", "bots/eve.py", "--json"),
    "doctor": ("doctor", "--json"),
    "import": ("import", "moodle.zip", "--into", "again", "--roster", "roster.csv", "--json"),
    "similar": ("similar", "twins.toml", "--positions", "8", "--json"),
    "analyse": ("analyse", "friendly.results", "1", "--depth", "2", "--json"),
}
_CSV_COMMANDS = {
    "standings": ("export", "league.results", "--to", "csv"),
    "games": ("export", "league.results", "--to", "csv", "--table", "games"),
    "points": ("points", "league.results"),
}


def commands_and_flags(app):
    for name, command in typer.main.get_command(app).commands.items():
        yield name
        arguments = [param for param in command.params if isinstance(param, TyperArgument)]
        least = sum(argument.required for argument in arguments)  # to need fewer is no break
        yield from (f"{name} needs {n} arguments" for n in range(least, len(arguments) + 1))
        yield from (f"{name} takes argument {n}" for n in range(1, len(arguments) + 1))
        for option in (param for param in command.params if param not in arguments):
            kind = option.type_descriptor.annotation
            for flag in option.opts:
                yield f"{name} {flag}"
                yield from (
                    f"{name} {flag} {c}" for c in (kind if isinstance(kind, EnumType) else ())
                )


def keys_of(annotation, prefix=""):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield prefix + name
            yield from keys_of(field.annotation, f"{prefix}{name}.")
    elif isinstance(annotation, str):
        yield f"{prefix[:-1]} = {annotation}"
    for inner in get_args(annotation):
        yield from keys_of(inner, prefix)


def json_fields(output_of):
    for name, command in _JSON_COMMANDS.items():
        yield from _fields(json.loads(output_of(*command)), name)


def csv_columns(output_of):
    for name, command in _CSV_COMMANDS.items():
        titles = next(csv.reader(io.StringIO(output_of(*command))))
        yield from (f"{name} column {n}: {title}" for n, title in enumerate(titles, 1))


def _fields(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _fields(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _fields(inner, f"{path}.{key}")
