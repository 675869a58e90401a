"""For tests that draw games in a terminal without starting one."""

from io import StringIO
from pathlib import Path

from rich.console import Console

from referee.entries.game_files import choose_game


def sample_game(name):
    """A shipped game, or one from the folder beside this file."""
    stem, colon, parameters = name.partition(":")
    file = Path(__file__).with_name("games") / f"{stem}.py"
    return choose_game(f"{file}{colon}{parameters}" if file.exists() else name)


def console_of(width=80, height=24, system=None):
    plain = {"markup": False, "highlight": False, "no_color": False}
    return Console(file=StringIO(), width=width, height=height, color_system=system, **plain)


def text_of(lines):
    return "\n".join("".join(segment.text for segment in line) for line in lines)
