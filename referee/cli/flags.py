"""The flags that say what games are played, and where. Each command takes some of them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from referee.tournament.config.plan import among
from referee.tournament.config.schema import (
    MAX_JOBS,
    MAX_PACE,
    MAX_SECONDS,
    MAX_SEED,
    MIN_MOVE_TIME,
    ODDS,
)

T = TypeVar("T")


@dataclass(frozen=True)
class Flags:
    move_time: Annotated[
        float | None,
        Option(
            metavar="S", min=MIN_MOVE_TIME, max=MAX_SECONDS, help="Seconds a move, in place of 1."
        ),
    ] = None
    bank: Annotated[
        float | None,
        Option(metavar="S", min=0, max=MAX_SECONDS, help="Seconds a game, for the longer moves."),
    ] = None
    carry_over: Annotated[
        bool, Option("--carry-over", help="What a move leaves of its time goes into the bank.")
    ] = False
    odds: Annotated[
        float,
        Option(metavar="X", min=ODDS[0], max=ODDS[1], help="The first bot gets X times the time."),
    ] = 1
    limit: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Any other of the [limits], like memory_mb=256."),
    ] = None
    adjudicate: Annotated[
        float | None,
        Option(
            metavar="SCORE", min=0, max=1e9, help="End a game once both bots report such a lead."
        ),
    ] = None
    opening: Annotated[
        str | None, Option(metavar="MOVES", help='Start after these, like f5d6c3 or "e4 e5 Nf3".')
    ] = None
    events: Annotated[
        str | None, Option(metavar="TEXT", help="Let chance give these first, to repeat a game.")
    ] = None
    position: Annotated[
        str | None,
        Option(metavar="TEXT", help="Start here: a FEN, or 64 squares and the side to move."),
    ] = None
    book: Annotated[
        Path | None,
        Option(metavar="FILE", help="Openings: lines of moves or positions, PGN, EPD or a zip."),
    ] = None
    keep_alive: Annotated[
        bool, Option("--keep-alive", help="Keep each bot's process for its next game.")
    ] = False
    game: Annotated[
        str | None,
        Option(
            "--game",
            metavar="G",
            help="Like chess, kalah:pits=7 or nim.py, if the bots do not say.",
        ),
    ] = None
    rules: Annotated[
        Path | None,
        Option(
            "--rules", metavar="FILE", help="Take the game, limits and course from a tournament."
        ),
    ] = None
    jobs: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_JOBS, help="Games at a time, in place of one a core."),
    ] = None
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = None
    seed: Annotated[
        int | None,
        Option(metavar="N", min=0, max=MAX_SEED, help="Fixes the draw, openings and bots' seeds."),
    ] = None
    pace: Annotated[
        float,
        Option(
            metavar="S",
            min=0,
            max=MAX_PACE,
            help="Show each move for at least this long. No clock changes.",
        ),
    ] = 0
    out: Annotated[Path | None, Option(metavar="DIR", help="The folder for the results.")] = None
    fresh: Annotated[bool, Option("--fresh", help="Start again. The old results are renamed.")] = (
        False
    )
    trust: Annotated[
        bool, Option("--trust", help="Run the bots even where they cannot be confined.")
    ] = False

    def among(self, kind: Callable[..., T], **more: Any) -> T:
        return among(kind, vars(self), **more)


def with_flags(names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The command takes these in place of its parameter `flags`, and gets them there as one."""
    offered = inspect.signature(Flags).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(*arguments: Any, **given: Any) -> None:
            flags = Flags(**{name: given.pop(name) for name in names.split() if name in given})
            command(*arguments, flags=flags, **given)

        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for each in (map(offered.__getitem__, names.split()) if name == "flags" else [own])
        ]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate
