"""A bot as it was entered: its authors, its options, and how it starts."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee.arena import BotSpec, CourseEnvironment, Program
from referee.entries.course_files import CourseFiles


@dataclass(frozen=True)
class Author:
    name: str
    id: str = ""
    email: str = ""
    site_id: str = ""  # Moodle's participant id, or Canvas's user id


@dataclass(frozen=True)
class Entry:
    id: str
    name: str
    digest: str
    program: Program
    options: dict[str, Any]
    authors: tuple[Author, ...]
    prize: bool
    source: Path = field(compare=False)  # where it was when the tournament started
    built_in: bool = False
    listed_options: dict[str, Any] = field(default_factory=dict)  # those the instructor gave it
    is_late: bool = False  # admitted by a ruling
    course: CourseFiles | None = None  # what was laid over its own files
    edited: tuple[str, ...] = field(default=(), compare=False)  # of the handout's. Not stored

    def with_bot_of(self, other: "Entry") -> "Entry":
        """Under this entry's own id, name, authors and right to a prize."""
        authors = self.authors or other.authors
        own: dict[str, Any] = {
            "id": self.id,
            "name": self.name,
            "prize": self.prize,
            "is_late": self.is_late,
        }
        return replace(other, authors=authors, **own)

    def as_bot(
        self, snapshot: Path, name: str = "", environment: CourseEnvironment | None = None
    ) -> BotSpec:
        name, environment = name or self.name, None if self.built_in else environment
        return BotSpec(
            self.id, name, snapshot, self.program, self.options, self.digest, environment
        )

    @property
    def is_adapted(self) -> bool:
        return bool(self.course and self.course.adapter)

    def plays_like(self, other: "Entry") -> bool:
        mine = (self.digest, self.program, self.options)
        return mine == (other.digest, other.program, other.options)

    @property
    def snapshot_name(self) -> str:
        """The id is there for people who look in the folder."""
        return f"{self.id[:40].replace(':', '_')}-{self.digest[:16]}"
