"""The JSON that a ladder gives. Its own commands read it back, and trust none of its text."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel

from referee.text import one_line, printable

Line = Annotated[str, AfterValidator(lambda text: one_line(text, 2000))]
Text = Annotated[str, AfterValidator(printable)]


class Place(BaseModel):
    place: int
    entry: Line
    name: Line
    version: int
    rating: int
    rating_low: int
    rating_high: int
    games: int
    team: Line = ""  # who they are, since a bot may call itself anything


class LadderStandings(BaseModel):
    standings: list[Place]
    name: Line
    games: int
    activity: Line


class CheckItem(BaseModel):
    title: Line
    status: Line
    note: Line


class Requirement(BaseModel):
    title: Line
    is_met: bool
    why: Line


class Failure(BaseModel):
    title: Line
    detail: Line
    trace: Text
    fix: Line
    commands: list[Line]
    start: Line
    moves: list[Line] | None  # as far as its position; None if it did not start


class VersionReport(BaseModel):
    entry: Line
    version: int
    status: Line  # waiting, works or failed
    plays: bool
    summary: Line
    page: Line
    ahead: int = 0  # teams in the queue before it, while it waits
    is_held_up: bool = False  # by a fault of the course or the machine
    done: int = 0  # of its check's games
    total: int = 0
    notes: list[Line] = []
    problem: Line = ""
    checks: list[CheckItem] = []
    marks: list[Requirement] = []
    failures: list[Failure] = []
