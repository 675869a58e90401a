"""The keys of bot.toml, and of a bot's row in a tournament file."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from referee.entries.options import Options
from referee.files.reading import TomlTable

BOT_FILE = "bot.toml"


def short_for(key: str) -> Callable[[object], object]:
    return lambda value: {key: value} if isinstance(value, str) else value


def as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_words(value: object) -> object:
    if isinstance(value, str):
        raise ValueError('should be a list of words, like ["java", "Bot"]')
    return value


Word = Annotated[str, Field(max_length=4096, pattern=r"^[^\x00]*$")]
Command = Annotated[list[Word], BeforeValidator(_as_words), Field(max_length=100)]
Id = Annotated[str, BeforeValidator(lambda id_: str(id_) if type(id_) is int else id_)]


class AuthorTable(TomlTable):
    name: str
    id: Id = ""
    email: str = ""
    site_id: Id = ""


Authors = Annotated[
    list[Annotated[AuthorTable, BeforeValidator(short_for("name"))]],
    BeforeValidator(as_list),
    Field(max_length=20),
]


class BotFile(TomlTable):
    name: str = ""
    game: Word = ""
    authors: Authors = Field(default_factory=list)
    build: Command = Field(default_factory=list)
    command: Command = Field(default_factory=list)
    speaks: Literal["referee", "lines", "gtp", "nboard", "uci"] = "referee"
    transport: Literal["ipc", "tcp"] = "ipc"
    options: Options = Field(default_factory=dict)


class EntryTable(TomlTable):
    bot: Annotated[Word, Field(min_length=1)]
    name: str = ""
    authors: Authors = Field(default_factory=list)
    prize: bool | None = None
    options: Options = Field(default_factory=dict)
