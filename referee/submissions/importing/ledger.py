"""What earlier imports wrote and knew, so that a later one loses no repair and no author."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import AwareDatetime, BaseModel, NonNegativeInt, model_validator

from referee.entries import BOT_FILE, Author
from referee.submissions.authors.people import identifiers, same_person
from referee.submissions.authors.roster import Roster
from referee.text import counted, printable

_LABELS = {"id": "student number", "site_id": "site id", "email": "address"}


class KeptRoster(BaseModel, defer_build=True):
    """Only the columns that were used, since a gradebook may serve as the roster."""

    file: str
    students: list[Author]
    partners: list[list[NonNegativeInt]]  # for each student, by place in `students`
    teams: dict[str, list[NonNegativeInt]]
    usernames: dict[str, NonNegativeInt] = {}
    github: dict[str, NonNegativeInt] = {}

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        size, logins = len(self.students), [*self.usernames.values(), *self.github.values()]
        groups = (*self.partners, *self.teams.values(), logins)
        if len(self.partners) != size or any(n >= size for group in groups for n in group):
            raise ValueError("a student is missing")
        return self

    @classmethod
    def of(cls, roster: Roster, path: Path) -> Self:
        places = {person: place for place, person in enumerate(roster.directory.people)}
        return cls(
            file=printable(path.name),
            students=[Author(p.name, p.id, p.email, p.site_id) for p in places],
            partners=[[places[partner] for partner in person.partners] for person in places],
            teams={name: [places[p] for p in team] for name, team in roster.teams.items()},
            usernames={login: places[person] for login, person in roster.usernames.items()},
            github={login: places[person] for login, person in roster.github.items()},
        )

    def recall(self) -> Roster:
        roster = Roster()
        people = [roster.directory.add(student) for student in self.students]
        for person, partners in zip(people, self.partners, strict=True):
            person.on_roster, person.partners = True, [people[place] for place in partners]
        roster.teams = {name: [people[n] for n in team] for name, team in self.teams.items()}
        roster.usernames = {login: people[place] for login, place in self.usernames.items()}
        roster.github = {login: people[place] for login, place in self.github.items()}
        roster.notes.append(
            f"The roster is {self.file} as an earlier import read it, with "
            f"{counted(len(people), 'student')}. Give --roster to replace it."
        )
        return roster


class Written(BaseModel, defer_build=True):
    """A bot folder as import last wrote it."""

    keys: list[str]
    digest: str
    code: str  # the submission's own digest
    time: AwareDatetime | None = None
    is_withdrawn: bool = False


class Extension(BaseModel, defer_build=True):
    student: Author
    until: AwareDatetime


class Ledger(BaseModel, defer_build=True):
    entries: dict[str, Written] = {}
    pending: dict[str, Written] = {}  # what an import that has not ended is making of them
    roster: KeptRoster | None = None
    deadline: AwareDatetime | None = None
    ignores_courses_deadline: bool = False
    rules: str = ""  # as they were last carried over from a course's file
    extensions: list[Extension] = []
    encoding: str = ""


def losses(folder: Path, authors: list[Author]) -> str:
    """Sentences on what `authors` lack of those in a bot folder that is as import wrote it."""
    table = tomllib.loads((folder / BOT_FILE).read_text("utf-8"))
    sentences = []
    for old in (Author(**fields) for fields in table["authors"]):
        had = identifiers(old)
        if old.id == old.site_id:
            had.pop("id", None)
        now = [identifiers(new).items() for new in authors if same_person(old, new)]
        if not now:
            number = f" ({old.id})" if old.id else ""
            sentences.append(f"{old.name}{number} is no longer an author.")
        elif gone := [kind for kind in had if not any((kind, had[kind]) in its for its in now)]:
            what = " and ".join(f"the {_LABELS[kind]} {getattr(old, kind)}" for kind in gone)
            sentences.append(f"{old.name} no longer has {what}.")
    return "".join(f" {sentence}" for sentence in sentences)
