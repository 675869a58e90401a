"""Takes from the senders whatever would make two students into one.

A number in a file's name may be a date or a course code, and one address may forward a whole class.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from referee.entries import Author
from referee.submissions.authors.people import (
    Person,
    identifiers,
    same_name,
    same_person,
    share_a_word,
    within,
)
from referee.submissions.authors.roster import Roster
from referee.submissions.submission import SourceKind, Submission
from referee.text import name_key, one_line

_DATE = re.compile(r"20[2-9]\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{4})?")
_NOBODY = re.compile(
    r"(?i)(my ?)?(bot|main|player|agent|code|src|submission|solution|project|archive|reversi|"
    r"othello|chess)( ?bot)?"
)
_MARKS = {"id": "student number", "email": "student's address", "site_id": "student's id"}

_Holder = tuple[Submission, Author]


def sift_senders(submissions: list[Submission], kind: SourceKind, roster: Roster) -> list[str]:
    """Returns notes on what it took from several."""
    if kind is SourceKind.MAIL:
        _drop_forwarders(submissions, roster)
        return []
    notes = []
    if kind is SourceKind.FOLDER:
        _drop_plain_file_names(submissions)
        notes += _drop_dates(submissions, roster)
    notes += _drop_shared_marks(submissions, roster)
    if kind is SourceKind.FOLDER:
        _drop_second_partnerships(submissions)
    return notes


def _drop(holder: _Holder, mark: str) -> None:
    submission, sender = holder
    left = replace(sender, **{mark: ""})
    senders = (left if each == sender else each for each in submission.senders)
    submission.senders = [each for each in senders if each != Author("")]


def _drop_plain_file_names(submissions: list[Submission]) -> None:
    """A browser saves the attachments of a whole class as bot.py, bot (1).py and so on."""
    alike: dict[str, list[Submission]] = defaultdict(list)
    for each in submissions:
        if len(each.senders) == 1 and not identifiers(sender := each.senders[0]):
            alike[name_key(sender.name)] += [each] if _NOBODY.fullmatch(sender.name) else []
    for each in (each for several in alike.values() if several[1:] for each in several):
        each.senders = []
        if not each.claimed:
            each.doubts.append(f"{each.origin} does not say whose it is. Name it for its author")


def _drop_dates(submissions: list[Submission], roster: Roster) -> list[str]:
    """Student numbers may begin with a year too, but then most of them are no dates."""
    holders = [(each, sender) for each in submissions for sender in each.senders if sender.id]
    shapes = {(len(s.id), s.id[:2]) for _, s in holders if not _DATE.fullmatch(s.id)}
    dates = set()
    for submission, sender in holders:
        number = sender.id
        is_date = _DATE.fullmatch(number) and (len(number), number[:2]) not in shapes
        is_all = submission.senders == [Author("", number)]
        if is_date and not is_all and not roster.directory.identified(Author("", number)):
            _drop((submission, sender), "id")
            submission.version += int(number.ljust(12, "0")) * 10_000
            dates.add(number)
    listed = one_line(", ".join(sorted(dates)), 60)
    return [f"Taken for a date, and not for a student number: {listed}."] if dates else []


def _drop_shared_marks(submissions: list[Submission], roster: Roster) -> list[str]:
    notes = []
    names = {name_key(sender.name) for each in submissions for sender in each.senders}
    for mark, what in _MARKS.items():
        by_value: dict[str, list[_Holder]] = defaultdict(list)
        for each in submissions:
            for sender in each.senders:
                if value := identifiers(sender).get(mark):
                    by_value[value].append((each, sender))
        for holders in by_value.values():
            written = getattr(holders[0][1], mark)
            owner = roster.directory.identified(replace(Author(""), **{mark: written}))
            labels = list(dict.fromkeys(filter(None, (_label(h, owner) for h in holders))))
            is_shared = any(not same_name(labels[0], label) for label in labels[1:])
            if owner:
                is_contested = is_shared or (mark != "site_id" and name_key(owner.name) in names)
                for holder in holders:
                    _check_owner(holder, mark, owner, is_contested, roster)
            elif is_shared:
                for holder in holders:
                    _drop(holder, mark)
                notes.append(
                    f"{one_line(written, 60)} goes with different names, so it is taken for no "
                    f"{what}, and they are kept apart: {one_line('; '.join(labels), 120)}."
                )
    return notes


def _check_owner(
    holder: _Holder, mark: str, owner: Person, is_contested: bool, roster: Roster
) -> None:
    """The roster gives this mark to `owner`. A site's own id outweighs a name, but a number not."""
    submission, sender = holder
    if not (sender.name and owner.name) or within(owner.name, sender.name):
        return
    written, is_listed = getattr(sender, mark), bool(roster.called(sender.name))
    if is_contested or (is_listed and mark != "site_id"):
        _drop(holder, mark)
        submission.doubts.append(
            f"the roster gives {written} to {owner.name}, so it is not taken for {sender.name}'s"
        )
    elif is_listed or (" " in sender.name and not share_a_word(owner.name, sender.name)):
        submission.guesses.append(
            f"{sender.name} is taken to be {owner.name}, who has {written} on the roster"
        )


def _label(holder: _Holder, owner: Person | None) -> str:
    """The name beside a mark. For an unknown number alone, the rest of the file's name."""
    submission, sender = holder
    if sender.name or owner or sender.site_id:
        return sender.name
    return " ".join(each.name or each.id for each in submission.senders if each != sender)


def _drop_second_partnerships(submissions: list[Submission]) -> None:
    """`Ada & Eve` and `Ada & Mei` are two entries, though they share a name."""
    first: dict[str, tuple[Submission, set[str]]] = {}
    for each in (each for each in submissions if len(each.senders) > 1):
        senders = {name_key(s.name) or identifiers(s).get("id", s.email): s for s in each.senders}
        for key, sender in senders.items():
            other, theirs = first.setdefault(key, (each, set(senders)))
            if not (theirs <= senders.keys() or theirs >= senders.keys()):
                each.senders = [one for one in each.senders if one != sender]
                each.doubts.append(
                    f"{sender.name or sender.id or sender.email} is also named in {other.origin}, "
                    "with another partner, and stays an author only there"
                )


def _drop_forwarders(submissions: list[Submission], roster: Roster) -> None:
    """One who sends the work of several students, and is named in none of it, is no author."""
    for_others: dict[str, list[Submission]] = defaultdict(list)
    for each in submissions:
        for sender in each.senders:
            is_named = any(
                same_person(claim, sender) or share_a_word(claim.name, sender.name)
                for claim in each.claimed
            )
            has_author = any(c.name and c.id and c.id not in each.partner_ids for c in each.claimed)
            if has_author and not is_named and not roster.directory.find(sender):
                for_others[sender.email.casefold() or sender.name].append(each)
    for address, messages in for_others.items():
        named = [{name_key(claim.name) for claim in each.claimed} - {""} for each in messages]
        if any(first.isdisjoint(second) for first, second in combinations(named, 2)):
            for each in messages:
                each.senders = []
                each.guesses.append(
                    f"{address} sent the work of several, and is taken for no author"
                )
