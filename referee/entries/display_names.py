"""What entries and authors are called, for the instructor or in front of the class."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import count

from referee.entries.entry import Author, Entry
from referee.text import folded_words

# An address, a course site's mark on a folder, or a number too long to be a version or a year.
_PRIVATE = re.compile(
    r"[\w.+-]+@[\w-]+\.[\w.-]+|_\d+_assignsubmission_\w*|(?:(?<![^\W_])[a-z]{1,2})?\d{5,}",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"\s*[(\[<][\s,]*[)\]>]")


class Names(Enum):
    OWN = auto()
    PUBLIC = auto()  # without student numbers and addresses
    ANONYMOUS = auto()  # and without authors


def entry_names(entries: Sequence[Entry], names: Names) -> dict[str, str]:
    """By id, and all different. An entry with nothing else to show is called by its number."""
    chosen = {entry.id: _shown(entry.name, entry, names) for entry in entries}
    counts, told_apart = Counter(chosen.values()), {}
    for entry in entries:
        name, tag = chosen[entry.id], _shown(entry.id, entry, names)
        is_shared = counts[name] > 1 and name and tag and name != tag
        told_apart[entry.id] = f"{name} ({tag})" if is_shared else name
    counts = Counter(told_apart.values())
    for number, (entry_id, name) in enumerate(told_apart.items(), 1):
        if not name or counts[name] > 1:
            numbered = (f"{name or 'Entry'} {n}" for n in count(number, len(entries)))
            told_apart[entry_id] = next(other for other in numbered if other not in counts)
    return told_apart


def author_names(entry: Entry, names: Names) -> list[str]:
    if names is Names.ANONYMOUS:
        return []
    return [name for author in entry.authors if (name := _shown(author.name, entry, names))]


def without_private(text: str, authors: Iterable[Author]) -> str:
    """Less any student number or address."""
    public = _PRIVATE.sub("", text)
    for author in authors:
        for secret in (author.email, author.id, author.site_id):
            if len(secret) >= 3 and secret.casefold() != author.name.casefold():
                public = re.sub(rf"(?i)(?<!\d){re.escape(secret)}(?!\d)", "", public)
    return text if public == text else _EMPTY_BRACKETS.sub("", public).strip(" _-.,")


def _shown(text: str, entry: Entry, names: Names) -> str:
    if names is Names.OWN or (entry.built_in and not entry.authors):
        return text
    if names is Names.ANONYMOUS and _may_name_an_author(text, entry):
        return ""
    return without_private(text, entry.authors)


def _may_name_an_author(text: str, entry: Entry) -> bool:
    """Folders are usually named after their authors, so an id always may."""
    parts = [entry.id, *(word for a in entry.authors for word in folded_words(a.name))]
    letters = "".join(folded_words(text))
    return text == entry.id or any(
        (len(part) > 2 or not part.isascii()) and "".join(folded_words(part)) in letters
        for part in parts
    )


def for_the_class(hide_authors: bool) -> Names:
    return Names.ANONYMOUS if hide_authors else Names.PUBLIC
