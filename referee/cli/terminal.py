from rich.console import Console

from referee.text import printable

CHECK_FAILED, BAD_INPUT, MACHINE_FAILED, INTERRUPTED = 1, 2, 3, 130


def console_for(errors: bool = False) -> Console:
    """With markup and emoji codes off, since names and messages hold other people's text."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def tell(note: str) -> None:
    """An aside, which never mixes with results on standard output."""
    console_for(errors=True).print(printable(note), style="yellow", soft_wrap=True)
