"""The arguments and switches that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer

Target = Annotated[
    Path, typer.Argument(metavar="TARGET", help="A folder of bots, or a tournament file.")
]
ResultsFolder = Annotated[
    Path, typer.Argument(metavar="DIR", help="A results folder, or the target that was run.")
]
LadderFolder = Annotated[
    Path, typer.Argument(metavar="NAME.ladder", help="The folder that `serve` made.")
]
ResultsOrLast = Annotated[
    Path | None,
    typer.Argument(
        metavar="[DIR]", help="Results, or the target that was run. Without it, your last `play`."
    ),
]
HideAuthors = Annotated[
    bool, typer.Option("--hide-authors", help="Show no author, nor a name made from one.")
]
InWindow = Annotated[bool, typer.Option("--3d", help="On a 3D board, in a window.")]
EntryId = Annotated[
    str, typer.Argument(metavar="ENTRY", help="Its id: its file's or folder's name.")
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Stored with the ruling.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
BotName = Annotated[str, typer.Argument(metavar="BOT", help="A file, a folder or a built-in.")]


def game_argument(without: str) -> Any:
    return typer.Argument(metavar="[GAME]", min=1, max=2**62, help=f"Without it, {without}.")
