from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.entries import built_ins
from referee.entries.languages import LANGUAGES
from referee.entries.locate import GUESTS
from referee.errors import InputError
from referee.games import find_game
from referee.practice.new import new_bot, new_game
from referee.text import printable, quoted
from referee.views.terminal.console import tell


def new(
    name: Annotated[Path, Argument(metavar="NAME", help="The folder to make.")],
    language: Annotated[
        str | None, Option(metavar="L", help=f"One of: {', '.join(LANGUAGES)}.")
    ] = None,
    game: Annotated[
        str | None, Option(metavar="G", help="Such as chess, or a game's file.")
    ] = None,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="Start from this course's handout.")
    ] = None,
    as_game: Annotated[
        bool, Option("--as-game", help="Write a game to start from, in NAME.py.")
    ] = False,
) -> None:
    """Make a working bot in a new folder, or a game."""
    if as_game:
        if language or game or rules:
            raise InputError("--as-game writes a game in Python. Drop the other flags.")
        file = quoted(new_game(name))
        print(printable(f"Made a game. Edit {file}, then:"))
        for command in (f"games {file}", f"play reference random --game {file}"):
            print(printable(f"  referee {command}"))
        return
    made = new_bot(name, language, game, rules)
    is_taken = str(name) in (*built_ins(find_game(made.game)), *GUESTS)
    path = quoted(f"./{name}" if is_taken else name)
    flags = f" --rules {quoted(rules)}" if rules else ""
    print(printable(f"Made a bot. Edit {made.to_edit}, then:"))
    for command in (f"check {path}", f"play {path} sample", f"play human {path}"):
        print(f"  referee {command}{flags}")
    tell(*made.notes)
