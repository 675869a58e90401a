"""Finds the folder that an entry had in an earlier import, or names a new one."""

import re
import unicodedata
from collections import defaultdict
from itertools import count

from referee.submissions.authors.people import UNNAMED, identifiers, public_name, same_name, within
from referee.submissions.importing.ledger import Written
from referee.submissions.submission import Submission
from referee.text import name_key

_NAME = "name:"


def name_folders(chosen: list[Submission], earlier: dict[str, Written]) -> None:
    """An entry keeps the folder that it had, even once a roster gives it better names."""
    known: dict[str, list[str]] = defaultdict(list)
    for name, written in reversed(earlier.items()):
        for key in written.keys:
            known[key].append(name)
    taken: set[str] = set()
    for by_name in (False, True):
        for submission in (each for each in chosen if not each.entry):
            misread = _misread(submission)  # a folder named for that is left to be moved aside
            fitting = (
                name
                for key in known_as(submission)
                if key.startswith(_NAME) == by_name
                for name in known[key]
                if name not in taken and misread.isdisjoint(earlier[name].keys)
                if has_author_of(submission, earlier[name], key)
            )
            submission.entry = next(fitting, "")
            taken.add(submission.entry)
    taken.update(earlier)
    numbers: dict[str, count[int]] = {}
    for submission in sorted((each for each in chosen if not each.entry), key=keys_of):
        base = _folder_name(submission)
        names = (f"{base}-{n}" if n > 1 else base for n in numbers.setdefault(base, count(1)))
        submission.entry = next(name for name in names if name not in taken)
        taken.add(submission.entry)


def keys_of(submission: Submission) -> list[str]:
    keys = [f"team:{name_key(submission.team)}"] if submission.team else []
    for author in submission.authors:
        known = identifiers(author)
        if author.id == author.site_id:
            known.pop("id", None)
        keys += [f"{kind}:{value}" for kind, value in known.items()]
        keys += [_NAME + name_key(author.name)] if author.name != UNNAMED else []
    return keys or [f"origin:{submission.origin}"]


def known_as(submission: Submission) -> list[str]:
    """With no roster, an earlier import may have taken its whole label for a name or a team."""
    label = name_key(submission.listed_as)
    labels = [f"team:{label}", _NAME + name_key(public_name(submission.listed_as))] if label else []
    return [*keys_of(submission), *labels, *sorted(_misread(submission))]


def note_misreadings(submission: Submission, encoding: str, earlier: str) -> None:
    """How its senders' names came out before this encoding was given."""
    for name in (each.name for each in submission.senders if not each.name.isascii()):
        written = name.encode(encoding, "replace")
        readings = (written.decode(other, "replace") for other in (earlier or "cp437", "utf-8"))
        submission.misread_as += [each for each in readings if name_key(each) != name_key(name)]


def _misread(submission: Submission) -> set[str]:
    return {_NAME + name_key(name) for name in submission.misread_as}


def has_author_of(submission: Submission, old: Written, shared: str) -> bool:
    """Whether a key that they share is one person's. Names recur, and so do two sites' ids."""
    ours, is_same_code = known_as(submission), submission.digest == old.code
    numbers = ("site_id:",) if is_same_code else ("site_id:", "id:")  # a roster may correct an id
    for kind in numbers if shared.startswith(_NAME) else ():
        new, then = (_values(keys, kind) for keys in (ours, old.keys))
        if new and then and new.isdisjoint(then):
            return False
    if shared.startswith((_NAME, "team:", "origin:")) or is_same_code:
        return True
    names = {*(a.name for a in submission.authors), *(s.name for s in submission.senders)}
    names, then = names - {"", UNNAMED}, _values(old.keys, _NAME)
    if len({*ours} & {*old.keys}) > 1 or not (names and then):
        return True
    return any(same_name(a, b) or within(a, b) or within(b, a) for a in names for b in then)


def _values(keys: list[str], kind: str) -> set[str]:
    return {key.removeprefix(kind) for key in keys if key.startswith(kind)}


def _folder_name(submission: Submission) -> str:
    names = [author.name for author in submission.authors[:3] if author.name != UNNAMED]
    if not (names or submission.team) and submission.is_anonymous:
        return f"participant-{submission.senders[0].site_id[:20]}"
    slugs = filter(None, map(slug, names or [public_name(submission.team)]))
    return "+".join(slugs) or "entry"


def slug(name: str) -> str:
    words = (name_key(word) for word in re.split(r"[\s_.,-]+", name))
    joined = unicodedata.normalize("NFC", "-".join(filter(None, words)).replace(" ", "-"))
    return joined.encode()[:48].decode(errors="ignore").strip("-")
