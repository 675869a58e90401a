"""What the instructor asked `import` to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from referee.submissions.submission import SourceKind


@dataclass(frozen=True)
class ImportRequest:
    source: Path
    into: Path
    deadline: str | None = None
    subject: str | None = None
    roster: Path | None = None
    kind: SourceKind | None = None
    teams: bool = False
    extensions: Sequence[str] = ()  # each is WHO=WHEN
    encoding: str | None = None  # of file names that are not UTF-8
    starter: Path | None = None
    adapter: Path | None = None
    rules: Path | None = None  # a course's file
