"""The `referee` program. Each command parses its arguments, calls one function, and prints."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, NoReturn

import typer

from referee.cli.status import BAD_INPUT, MACHINE_FAILED
from referee.errors import InputError, MachineError
from referee.text import printable
from referee.views.terminal.console import console_for

# Each command's module, in the order of the help. Only the one that is asked for is loaded.
_COMMANDS = {
    "run": "playing",
    "watch": "reading",
    "standings": "reading",
    "new": "student",
    "check": "student",
    "play": "playing",
    "replay": "reading",
    "analyse": "analysing",
    "study": "student",
    "explain": "reading",
    "export": "exporting",
    "import": "importing",
    "grade": "grading",
    "similar": "similar",
    "disqualify": "ruling",
    "reinstate": "ruling",
    "replace": "ruling",
    "amend": "ruling",
    "points": "points",
    "verify": "checking",
    "doctor": "checking",
}


def program(first_word: str = "") -> typer.Typer:
    app = typer.Typer(
        callback=_referee,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        module = import_module(f"referee.cli.{_COMMANDS[name]}")
        app.command(name)(getattr(module, f"{name}_" if iskeyword(name) else name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"referee {version('referee')}")
        raise typer.Exit


def _referee(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A referee for class bot contests. To see a game: referee play reference sample"""


def main() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # NumPy's threads would spin on the bots' cores
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Loading makes many objects and no garbage, so collections would only slow the start.
    gc.disable()
    app = program("".join(sys.argv[1:2]))
    gc.freeze()
    gc.set_threshold(50_000)  # a large tournament is many objects too
    gc.enable()
    try:
        app(prog_name="referee")
    except InputError as error:
        _fail(error, BAD_INPUT)
    except MachineError as error:
        _fail(error, MACHINE_FAILED)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}.", BAD_INPUT if place else MACHINE_FAILED)


def _fail(message: object, status: int) -> NoReturn:
    console_for(errors=True).print(printable(str(message)), style="red", soft_wrap=True)
    sys.exit(status)
