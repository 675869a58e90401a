"""The keys of a tournament file and of bot.toml."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgpack
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from referee.arena.spec import Limits
from referee.formats.swiss import MAX_ROUNDS
from referee.games import DEFAULT_GAME
from referee.tournament.files import Table

MAX_SEED = 2**63 - 1
MIN_MOVE_TIME, MAX_SECONDS = 0.001, 86_400
_MAX_OPTIONS_BYTES = 16 * 1024


def _short_for(key: str) -> Callable[[object], object]:
    return lambda value: {key: value} if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def sendable(options: dict[str, JsonValue]) -> dict[str, JsonValue]:
    try:
        if len(msgpack.packb(options)) <= _MAX_OPTIONS_BYTES:
            return options
    except OverflowError:
        raise ValueError("a whole number must fit in 64 bits") from None
    raise ValueError("options must fit in 16 KB")


def _as_words(value: object) -> object:
    if isinstance(value, str):
        raise ValueError('should be a list of words, like ["java", "Bot"]')
    return value


Options = Annotated[dict[str, JsonValue], AfterValidator(sendable)]
Word = Annotated[str, Field(max_length=4096, pattern=r"^[^\x00]*$")]
Command = Annotated[list[Word], BeforeValidator(_as_words), Field(max_length=100)]
Seconds = Annotated[float, Field(ge=MIN_MOVE_TIME, le=MAX_SECONDS)]
Megabytes = Annotated[int, Field(ge=1, le=1 << 24)]


Id = Annotated[str, BeforeValidator(lambda id_: str(id_) if type(id_) is int else id_)]


class AuthorTable(Table):
    name: str
    id: Id = ""
    email: str = ""
    site_id: Id = ""


Authors = Annotated[
    list[Annotated[AuthorTable, BeforeValidator(_short_for("name"))]],
    BeforeValidator(_listed),
    Field(max_length=20),
]


class BotFile(Table):
    name: str = ""
    game: Word = ""
    authors: Authors = Field(default_factory=list)
    build: Command = Field(default_factory=list)
    command: Command = Field(default_factory=list)
    speaks: Literal["referee", "lines", "gtp", "nboard", "uci"] = "referee"
    transport: Literal["ipc", "tcp"] = "ipc"
    options: Options = Field(default_factory=dict)


class EntryTable(Table):
    bot: Annotated[Word, Field(min_length=1)]
    name: str = ""
    authors: Authors = Field(default_factory=list)
    prize: bool | None = None
    options: Options = Field(default_factory=dict)


class MatchTable(Table):
    pairs: Annotated[int, Field(ge=1, le=250)] = 1
    extra_pairs: Annotated[int, Field(ge=0, le=250)] = 3


Points = Annotated[float, Field(ge=0, le=1e9)]


class RungTable(Table):
    bot: Annotated[Word, Field(min_length=1)]
    name: str = ""
    points: Points = 0.0
    share: Annotated[float, Field(gt=0, le=1)] = 0.5


class GradeTable(Table):
    pairs: Annotated[int, Field(ge=1, le=250)] = 3
    ladder: Annotated[
        list[Annotated[RungTable, BeforeValidator(_short_for("bot"))]], Field(max_length=50)
    ] = Field(default_factory=list)


class SwissTable(Table):
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    tie_break: Literal["brightwell", "buchholz"] = "brightwell"


class LeagueTable(Table):
    format: Literal["round-robin", "swiss"] = "round-robin"
    top: Annotated[int, Field(ge=2)] = 8


class LimitsTable(Table):
    move_time: Seconds = Limits.move_time
    grace: Annotated[float, Field(ge=0, le=MAX_SECONDS)] = Limits.grace
    start_time: Seconds = Limits.start_time
    build_time: Seconds = Limits.build_time
    memory_mb: Megabytes = Limits.memory_mb
    scratch_mb: Megabytes = Limits.scratch_mb
    clock: Literal["fair", "wall"] = Limits.clock
    sandbox: Literal["on", "required", "off"] = Limits.sandbox


class TournamentFile(Table):
    name: str = ""
    game: str = DEFAULT_GAME
    format: str = "knockout"
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 0
    entries: Annotated[
        list[Annotated[EntryTable, BeforeValidator(_short_for("bot"))]], BeforeValidator(_listed)
    ] = Field(default_factory=list)
    prizes: list[Points] = Field(default_factory=lambda: [15.0, 10.0, 5.0])
    seeding: Literal["random", "listed"] = "random"
    openings: Word = ""
    match: MatchTable = Field(default_factory=MatchTable)
    swiss: SwissTable = Field(default_factory=SwissTable)
    league: LeagueTable = Field(default_factory=LeagueTable)
    limits: LimitsTable = Field(default_factory=LimitsTable)
    grade: GradeTable = Field(default_factory=GradeTable)
