"""Finds each author's row in a grade sheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from referee.entries import Author
from referee.marking.gradebook.book import Student
from referee.text import name_key
from referee.tournament.points import Earner


class By(Enum):
    ID = auto()
    DOUBTFUL_ID = auto()  # the row has quite another name, or the author's ids lead to two rows
    TEAM = auto()
    NAME = auto()


@dataclass(frozen=True)
class Found:
    students: Sequence[Student] = ()
    by: By | None = None
    why_not: str = ""


class Matcher:
    def __init__(self, students: Sequence[Student], earners: Sequence[Earner]) -> None:
        self._by_site_id = _index(students, lambda s: [_id_key(s.site_id)])
        self._by_id = _index(students, lambda s: map(_id_key, s.ids))
        self._by_name = _index(students, lambda s: [name_key(s.name)])
        self._by_team = _index(students, lambda s: map(name_key, s.teams))
        self._namesakes: dict[str, set[object]] = defaultdict(set)
        for earner in earners:
            author = earner.author
            person = _id_key(author.site_id or author.id or author.email) or earner
            self._namesakes[name_key(author.name)].add(person)
        # Moodle numbers participants anew in each assignment, and points may go to another one.
        self._shares_site_ids = any(self._at_site_id(e.author, e.author.site_id) for e in earners)

    def find(self, author: Author) -> Found:
        name = name_key(author.name)
        # A team's download carries the group's id, which may equal some participant's.
        if name in self._by_team and name not in self._by_name:
            return Found(self._by_team[name], By.TEAM)
        leads = [
            self._by_site_id.get(_id_key(author.site_id)),
            self._by_id.get(_id_key(author.id)) or self._at_site_id(author, author.id),
            self._by_id.get(_id_key(author.email)),
        ]
        sure = [rows[0] for rows in leads if rows and len(rows) == 1]
        if sure:
            agrees = len(set(sure)) == 1 and _could_be(author, sure[0])
            return Found(sure[:1], By.ID if agrees else By.DOUBTFUL_ID)
        if any(leads):
            return Found(why_not="several rows have this id or address")
        rows = self._by_name.get(name, [])
        if not rows:
            return Found()
        if len(rows) > 1:
            return Found(why_not=f"{len(rows)} rows have this name")
        if len(self._namesakes[name]) > 1:
            return Found(why_not="another author has this name")
        if self._contradicts(author, rows[0]):
            return Found(why_not="the row with this name has another id")
        return Found(rows, By.NAME)

    def _at_site_id(self, author: Author, id_: str) -> list[Student]:
        """A student number may equal someone else's id on the site, so the name must fit too."""
        return [s for s in self._by_site_id.get(_id_key(id_), []) if _could_be(author, s)]

    def _contradicts(self, author: Author, student: Student) -> bool:
        if author.site_id and student.site_id and self._shares_site_ids:
            return True
        has_number = any(re.search(r"\d{3}", id_) for id_ in student.ids if "@" not in id_)
        return has_number and author.id not in ("", author.site_id)


def _id_key(id_: str) -> str:
    """Spreadsheets drop leading zeros. People keep them by typing an apostrophe or ="…"."""
    return id_.strip("'=\" ").casefold().removesuffix(".0").lstrip("0")


def _could_be(author: Author, student: Student) -> bool:
    """Whether the names have a word in common. Canvas's downloads run the words together."""
    ours, theirs = name_key(author.name), name_key(student.name)
    return (
        not theirs
        or not set(ours.split()).isdisjoint(theirs.split())
        or all(word in ours for word in theirs.split())
        or all(word in theirs for word in ours.split())
    )


def _index(
    students: Sequence[Student], keys: Callable[[Student], Iterable[str]]
) -> dict[str, list[Student]]:
    index = defaultdict(list)
    for student in students:
        for key in set(keys(student)) - {""}:
            index[key].append(student)
    return dict(index)
