"""Standard output for results, and standard error for asides."""

from rich.console import Console

from referee.text import printable


def console_for(errors: bool = False) -> Console:
    """With markup and emoji codes off, since names and messages hold other people's text."""
    shown = Console(stderr=errors, markup=False, emoji=False, highlight=False, force_jupyter=False)
    shown.is_interactive &= shown.file.isatty()  # a notebook sets FORCE_COLOR, and has no cursor
    return shown


def print_text(console: Console, text: str, style: str = "") -> None:
    """With no line broken, so that a path or a command can be copied."""
    console.print(printable(text), style=style, soft_wrap=True)


def tell(*notes: str) -> None:
    for note in notes:
        print_text(console_for(errors=True), note, "yellow")
