"""What was handed in, and what became of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from referee.entries.bot_file import BotFile
from referee.entries.entry import Author


class SourceKind(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    GRADESCOPE = "gradescope"
    MAIL = "mail"
    FOLDER = "folder"


class ImportStatus(StrEnum):
    IMPORTED = "imported"
    REPAIRED = "repaired"
    SUPERSEDED = "superseded"
    LATE = "late"
    NOT_UNDERSTOOD = "not understood"
    OTHER_MAIL = "other mail"


class Refused(Exception):
    """One submission cannot be used. The message says why, and the others go on."""


class Member(NamedTuple):
    """A file that has not been read yet. Nothing about its path has been checked."""

    path: str
    size: int
    read: Callable[[], bytes]
    is_link: bool = False


@dataclass(eq=False)
class Submission:
    origin: str  # where to find it in the source
    members: list[Member] = field(default_factory=list)
    senders: list[Author] = field(default_factory=list)  # says the source
    claimed: list[Author] = field(default_factory=list)  # says the student
    partner_ids: set[str] = field(default_factory=set)  # numbers that are said to be a partner's
    team: str = ""
    time: datetime | None = None
    by_own_clock: bool = False  # the time is the sender's word
    version: int = 0  # orders submissions that have no time
    marked_late: bool = False

    status: ImportStatus | None = None
    reason: str = ""
    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # for the instructor to look at
    guesses: list[str] = field(default_factory=list)  # doubts that a later version inherits
    authors: list[Author] = field(default_factory=list)
    rival: "Submission | None" = None  # the one that was chosen for its authors
    entry: str = ""

    staged: Path | None = None
    manifest: BotFile = field(default_factory=BotFile)
    digest: str = ""  # of its files, without bot.toml

    def settle(self, status: ImportStatus, reason: str = "") -> "Submission":
        self.status, self.reason = status, reason
        return self

    @property
    def recency(self) -> tuple[float, int]:
        return self.time.timestamp() if self.time else 0, self.version
