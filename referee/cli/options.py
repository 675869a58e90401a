"""The arguments and switches that several commands take."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Target = Annotated[Path, Argument(metavar="TARGET", help="A folder of bots, or a tournament file.")]
ResultsFolder = Annotated[
    Path, Argument(metavar="DIR", help="A results folder, or the target that was run.")
]
LadderFolder = Annotated[
    Path, Argument(metavar="NAME.ladder", help="The folder that `serve` made.")
]
ResultsOrLast = Annotated[
    Path | None,
    Argument(
        metavar="[DIR]", help="Results, or the target that was run. Without it, your last `play`."
    ),
]
HideAuthors = Annotated[
    bool, Option("--hide-authors", help="Show no author, nor a name made from one.")
]
InWindow = Annotated[bool, Option("--3d", help="On a 3D board, in a window.")]
EntryId = Annotated[str, Argument(metavar="ENTRY", help="Its id: its file's or folder's name.")]
Reason = Annotated[str, Option(metavar="TEXT", help="Stored with the ruling.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
BotName = Annotated[str, Argument(metavar="BOT", help="A file, a folder or a built-in.")]


def game_argument(without: str) -> Any:
    return Argument(metavar="[GAME]", min=1, max=2**62, help=f"Without it, {without}.")
