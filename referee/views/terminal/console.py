"""Standard output for results, and standard error for asides."""

from enum import IntEnum

from rich.console import Console
from rich.text import Text

from referee.text import printable


def console_for(errors: bool = False) -> Console:
    """With markup and emoji codes off, since names and messages hold other people's text."""
    shown = Console(stderr=errors, markup=False, emoji=False, highlight=False, force_jupyter=False)
    shown.is_interactive &= shown.file.isatty()  # a notebook sets FORCE_COLOR, and has no cursor
    return shown


def print_text(console: Console, text: str, style: str = "") -> None:
    """With no line broken, so that a path or a command can be copied."""
    console.print(printable(text), style=style, soft_wrap=True)


def print_hanging(console: Console, text: Text) -> None:
    """In a terminal, the lines after the first are indented."""
    lines = text.wrap(console, max(console.width - 2, 10)) if console.is_terminal else [text]
    console.print(Text("\n  ").join(lines), soft_wrap=True)


def tell(*notes: str) -> None:
    for note in notes:
        print_text(console_for(errors=True), note, "yellow")


class Colors(IntEnum):
    """How many a terminal has."""

    NONE = 0
    FEW = 16
    MANY = 256
    ALL = 1 << 24


def colors_of(console: Console) -> Colors:
    if console.color_system is None or console.no_color:
        return Colors.NONE
    return {"truecolor": Colors.ALL, "256": Colors.MANY}.get(console.color_system, Colors.FEW)
