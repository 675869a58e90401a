"""Standard output for results, and standard error for asides."""

from typing import TYPE_CHECKING

from rich.console import Console

from referee.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress


def console_for(errors: bool = False) -> Console:
    """With markup and emoji codes off, since names and messages hold other people's text."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def tell(note: str) -> None:
    """An aside, which never mixes with results on standard output."""
    console_for(errors=True).print(printable(note), style="yellow", soft_wrap=True)


def progress_bar(doing: str, things: str) -> "Progress":
    """It is disabled without a terminal."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    aside, columns = console_for(errors=True), (doing, BarColumn(), MofNCompleteColumn(), things)
    return Progress(*columns, console=aside, transient=True, disable=not aside.is_interactive)
