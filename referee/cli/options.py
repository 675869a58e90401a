"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer

from referee.tournament.config.schema import (
    MAX_JOBS,
    MAX_PACE,
    MAX_SECONDS,
    MAX_SEED,
    MIN_MOVE_TIME,
    ODDS,
)

Target = Annotated[
    Path, typer.Argument(metavar="TARGET", help="A folder of bots, or a tournament file.")
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start again. The old results are renamed.")]
MoveTime = Annotated[
    float | None,
    typer.Option(
        metavar="S",
        min=MIN_MOVE_TIME,
        max=MAX_SECONDS,
        help="Seconds a move, in place of 1.",
    ),
]
Bank = Annotated[
    float | None,
    typer.Option(metavar="S", min=0, max=MAX_SECONDS, help="Seconds a game, for the longer moves."),
]
CarryOver = Annotated[
    bool, typer.Option("--carry-over", help="What a move leaves of its time goes into the bank.")
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Games at a time, in place of one a core."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=0, max=MAX_SEED, help="Fixes the draw, openings and bots' seeds."
    ),
]
Pace = Annotated[
    float,
    typer.Option(
        metavar="S",
        min=0,
        max=MAX_PACE,
        help="Show each move for at least this long. No clock changes.",
    ),
]
RulesFile = Annotated[
    Path | None,
    typer.Option(
        "--rules", metavar="FILE", help="Take the game, limits and course from a tournament."
    ),
]
GameName = Annotated[
    str | None,
    typer.Option("--game", metavar="G", help="Such as chess, unless the bots or the rules say."),
]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the results.")]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
]
Trust = Annotated[
    bool, typer.Option("--trust", help="Run the bots even where they cannot be confined.")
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
Limit = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="Any other of the [limits], like memory_mb=256."),
]
Opening = Annotated[
    str | None,
    typer.Option(metavar="MOVES", help='Start after these, like f5d6c3 or "e4 e5 Nf3".'),
]
Position = Annotated[
    str | None,
    typer.Option(metavar="TEXT", help="Start here: a FEN, or 64 squares and the side to move."),
]
Book = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Openings: lines of moves or positions, PGN, EPD or a zip."),
]
Odds = Annotated[
    float,
    typer.Option(
        metavar="X", min=ODDS[0], max=ODDS[1], help="The first bot gets X times the time."
    ),
]
Adjudicate = Annotated[
    float | None,
    typer.Option(
        metavar="SCORE", min=0, max=1e9, help="End a game once both bots report such a lead."
    ),
]
KeepAlive = Annotated[
    bool, typer.Option("--keep-alive", help="Keep each bot's process for its next game.")
]


def game_argument(without: str) -> Any:
    return typer.Argument(metavar="[GAME]", min=1, max=2**62, help=f"Without it, {without}.")
