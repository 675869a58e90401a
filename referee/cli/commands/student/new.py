from pathlib import Path
from typing import Annotated

import typer

from referee.course.new import create_bot, language_named
from referee.entries.languages import LANGUAGES
from referee.entries.locate import built_ins
from referee.entries.toolchains import lacking_tools
from referee.games import DEFAULT_GAME, find_game
from referee.text import printable, quoted
from referee.views.terminal.console import tell


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")],
    language: Annotated[
        str, typer.Option(metavar="L", help=f"One of: {', '.join(LANGUAGES)}.")
    ] = "python",
    game: Annotated[str, typer.Option(metavar="G", help="Such as chess.")] = DEFAULT_GAME,
) -> None:
    """Make a working bot in a new folder."""
    language = language_named(language)
    source = create_bot(name, language, game)
    is_taken = str(name) in (*built_ins(find_game(game)), "human", "attach")
    path = quoted(f"./{name}" if is_taken else name)
    print(printable(f"Made a bot. Edit {LANGUAGES[language].function} in {source}, then:"))
    print(f"  referee check {path}\n  referee play {path} sample\n  referee play human {path}")
    if problem := lacking_tools(language):
        tell(problem)
