"""What was handed in, and what became of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from referee.entries import Author, BotFile


class SourceKind(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    GRADESCOPE = "gradescope"
    BRIGHTSPACE = "brightspace"
    BLACKBOARD = "blackboard"
    GITHUB = "github"
    MAIL = "mail"
    FOLDER = "folder"
    LADDER = "ladder"

    @property
    def site(self) -> str:
        return "GitHub" if self is SourceKind.GITHUB else self.title()


class ImportStatus(StrEnum):
    IMPORTED = "imported"
    REPAIRED = "repaired"
    SUPERSEDED = "superseded"
    LATE = "late"
    LEFT_OUT = "left out"  # by a ladder, which knows better than any earlier import
    NOT_UNDERSTOOD = "not understood"
    OTHER_MAIL = "other mail"


class Refused(Exception):
    """One submission cannot be used. The message says why, and the others go on."""


class Damaged(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged, or is not what its name says")


class SubmittedFile(NamedTuple):
    """A file that has not been read yet. Nothing about its path has been checked."""

    path: str
    size: int
    read: Callable[[], bytes]
    is_link: bool = False
    is_garbled: bool = False  # its name is not UTF-8, and no encoding that fits was given


@dataclass(eq=False)
class Submission:
    origin: str  # where to find it in the source
    members: list[SubmittedFile] = field(default_factory=list)
    senders: list[Author] = field(default_factory=list)  # says the source
    claimed: list[Author] = field(default_factory=list)  # says the student
    partner_ids: set[str] = field(default_factory=set)  # numbers that are said to be a partner's
    listed_as: str = ""  # the whole label, where the source puts more than a name in it
    misread_as: list[str] = field(default_factory=list)  # its names, in an earlier encoding
    team: str = ""
    is_anonymous: bool = False
    time: datetime | None = None
    by_own_clock: bool = False  # the time is the sender's word
    version: int = 0  # orders submissions that have no time
    is_the_last_word: bool = False  # its source knows all that came before and after it
    marked_late: bool = False
    deadline: datetime | None = None  # with its authors' extensions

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


def strays_of(members: list[SubmittedFile], site: str) -> list[Submission]:
    tops = dict.fromkeys(m.path.partition("/")[0] for m in members if not m.path.endswith("/"))
    reason = f"it is not named as {site} names a submission"
    return [Submission(top).settle(ImportStatus.NOT_UNDERSTOOD, reason) for top in tops]
