"""Tells which mentions, in a source, a bot.toml or a roster, are of the same person."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from referee.entries import Author
from referee.text import name_key, one_line

UNNAMED = "Unnamed"
_PRIVATE = re.compile(r"[^\s@]*@\S*|\S+AT[a-z\d-]+\.[a-z]\S*|\S*?\d{4}\S*")  # AT stands for @
_NUMBERS = ("site_id", "id")


@dataclass(eq=False)
class Person:
    name: str = ""
    id: str = ""
    email: str = ""
    site_id: str = ""
    on_roster: bool = False
    partners: list["Person"] = field(default_factory=list, repr=False)  # says the roster

    @property
    def label(self) -> str:
        return self.name or self.id or self.email or self.site_id or UNNAMED

    def as_author(self) -> Author:
        return Author(self.name or UNNAMED, self.id or self.site_id, self.email, self.site_id)


def public_name(name: str) -> str:
    """Without the address or number that a site or a sender may put in it."""
    return one_line(_PRIVATE.sub("", one_line(name, 200)), 100)


def identifiers(who: Author | Person) -> dict[str, str]:
    """A spreadsheet drops the zeros that lead a number, so they make no difference."""
    values = {"site_id": who.site_id, "id": who.id.lstrip("0"), "email": who.email}
    return {kind: value.casefold() for kind, value in values.items() if value}


def _spellings(name: str) -> set[str]:
    """Canvas and file names run the words together, and Canvas may drop accented letters."""
    spellings = {name_key(name)}
    for form in (name, name.encode("ascii", "ignore").decode()):
        words = [name_key(re.sub(r"[-.]", "", word)) for word in re.split(r"[\s,]+", form)[:8]]
        spellings |= {"".join(words[i:] + words[:i]) for i in range(len(words))}
    return spellings - {""}


def same_name(first: str, second: str) -> bool:
    return name_key(first) in _spellings(second) or name_key(second) in _spellings(first)


def share_a_word(first: str, second: str) -> bool:
    return bool(set(name_key(first).split()) & set(name_key(second).split()))


def within(name: str, longer: str) -> bool:
    """Whether every word of the name is in the other, even run together."""
    words, letters = name_key(name).split(), name_key(longer)
    return bool(words) and (all(word in letters for word in words) or same_name(name, longer))


def same_person(first: Author | Person, second: Author | Person) -> bool:
    shared = identifiers(first).items() & identifiers(second).items()
    return bool(shared) or same_name(first.name, second.name)


class People:
    def __init__(self) -> None:
        self.people: list[Person] = []
        self._by_identifier: dict[tuple[str, str], Person] = {}
        self._by_name: dict[str, list[Person]] = defaultdict(list)

    def identified(self, author: Author) -> Person | None:
        found = (self._by_identifier.get(key) for key in identifiers(author).items())
        return next((p for p in found if p and not _differ(p, author, ("site_id",))), None)

    def namesakes(self, author: Author) -> list[Person]:
        """Those of this name whom nothing shows to be someone else."""
        return [
            person
            for person in self._by_name.get(name_key(author.name), [])
            if not _differ(person, author, _NUMBERS)
            # One student has several addresses, but only a number can show that.
            and (person.on_roster or person.id or not _differ(person, author, ("email",)))
        ]

    def find(self, author: Author) -> Person | None:
        namesakes = self.namesakes(author)
        return self.identified(author) or (namesakes[0] if len(namesakes) == 1 else None)

    def add(self, author: Author) -> Person:
        self.people.append(person := Person())
        self.learn(person, author)
        return person

    def learn(self, person: Person, author: Author) -> None:
        """Fills in what is not known yet. Another person's number is not taken over."""
        for kind, value in identifiers(author).items():
            known = identifiers(person).get(kind)
            if known and known != value and kind != "email":
                continue
            written = one_line(getattr(author, kind), 100)
            is_fuller = not known or (known == value and len(written) > len(getattr(person, kind)))
            if self._by_identifier.setdefault((kind, value), person) is person and is_fuller:
                setattr(person, kind, written)
        name = public_name(author.name)
        is_better = not person.on_roster and " " not in person.name and " " in name
        if name and (not person.name or is_better):
            person.name = name
            for spelling in _spellings(name):
                if person not in self._by_name[spelling]:
                    self._by_name[spelling].append(person)


def _differ(person: Person, author: Author, kinds: tuple[str, ...]) -> bool:
    ours, theirs = identifiers(person), identifiers(author)
    return any(k in ours and k in theirs and ours[k] != theirs[k] for k in kinds)
