"""Puts partners together, and chooses the one submission of each entry."""

from collections import defaultdict
from dataclasses import replace

from referee.submissions.authors.authorship import Credit
from referee.submissions.authors.people import Person
from referee.submissions.submission import ImportStatus, Submission

_MOST_AUTHORS = 20  # what bot.toml allows


class _Teams:
    def __init__(self) -> None:
        self._of: dict[Person, list[Person]] = {}

    def of(self, person: Person) -> list[Person]:
        return self._of.setdefault(person, [person])

    def join(self, people: list[Person]) -> None:
        for person in people[1:]:
            team, other = self.of(people[0]), self.of(person)
            if team is not other:
                team += other
                self._of.update(dict.fromkeys(other, team))


def choose(credits: dict[Submission, Credit]) -> list[Submission]:
    """Settles every submission, and returns those that become entries."""
    usable = sorted((each for each in credits if not each.status), key=lambda each: each.recency)
    teams = _teams(usable, credits)
    rivals: dict[object, list[Submission]] = defaultdict(list)
    for submission, credit in credits.items():
        submission.doubts += submission.guesses
        people = teams.of(credit.senders[0]) if credit.senders else []
        rivals[people[0] if people else submission.team or submission].append(submission)
        shown = credit.senders if submission.status else people
        submission.authors = sorted((p.as_author() for p in shown), key=lambda a: (a.name, a.id))
        if submission.status is ImportStatus.OTHER_MAIL:
            submission.authors = [replace(a, name=a.name or a.email) for a in submission.senders]
        if not submission.status and len(people) > 2:
            submission.doubts.append(f"it has {len(people)} authors")
            del submission.authors[_MOST_AUTHORS:]
    entries = [chosen for group in rivals.values() if (chosen := _choose_among(group))]
    _point_out_copies(entries)
    _point_out_former_partners(entries, credits)
    return entries


def _point_out_copies(entries: list[Submission]) -> None:
    first: dict[str, Submission] = {}
    for entry in entries:
        has_code = entry.staged and any(entry.staged.iterdir())  # or only a command
        if has_code and (other := first.setdefault(entry.digest, entry)) is not entry:
            entry.doubts.append(
                f"it has the same files as {other.origin}. If they are one team's, say so in the "
                "roster's Team column"
            )


def _point_out_former_partners(
    entries: list[Submission], credits: dict[Submission, Credit]
) -> None:
    authors = {author for entry in entries for author in entry.authors}
    for submission, credit in credits.items():
        if submission.status is ImportStatus.SUPERSEDED and submission.rival:
            submission.rival.doubts += [
                f"{person.label} is named in {submission.origin}, which it replaces, and is now in "
                "no entry"
                for person in credit.named
                if person.as_author() not in authors
            ]


def _teams(usable: list[Submission], credits: dict[Submission, Credit]) -> _Teams:
    """One who handed in work of their own becomes a partner only by agreeing to it."""
    teams = _Teams()
    latest: dict[Person, Submission] = {}
    naming: dict[Person, Submission] = {}  # a quick second message often names no one
    for submission in usable:
        for person in credits[submission].senders:
            latest[person] = submission
            if credits[submission].named or any(claim.name for claim in submission.claimed):
                naming[person] = submission
    for submission, credit in credits.items():
        teams.join(credit.senders if submission in map(latest.get, credit.senders) else [])
        for person in credit.senders:
            teams.join([person, *person.partners])
    for person, submission in naming.items():
        for partner in credits[submission].named:
            if partner in teams.of(person):
                continue
            theirs = latest.get(partner)
            agrees = partner in naming and person in credits[naming[partner]].named
            if person.partners or partner.partners:
                doubt = f"it names {partner.label}, but the roster has other partners"
            elif not theirs and len(teams.of(partner)) > 1:
                doubt = f"it names {partner.label}, who is an author of another entry"
            elif not theirs or agrees or theirs.digest == submission.digest:
                teams.join([person, partner])
                continue
            else:
                doubt = f"it names {partner.label}, who handed in {theirs.origin} separately"
            latest[person].doubts.append(doubt)
    return teams


def _choose_among(group: list[Submission]) -> Submission | None:
    usable = [submission for submission in group if not submission.status]
    if not usable:
        return None
    chosen = max(usable, key=lambda submission: submission.recency)
    chosen.settle(ImportStatus.REPAIRED if chosen.repairs else ImportStatus.IMPORTED)
    for other in group:
        if other in usable and other is not chosen:
            other.settle(ImportStatus.SUPERSEDED, _why(chosen, other))
            other.doubts.clear()
            chosen.doubts += other.guesses
        elif other.status is ImportStatus.NOT_UNDERSTOOD and other.recency > chosen.recency:
            chosen.doubts.append(f"{other.origin} is later, but was not understood")
        other.rival = chosen
    return chosen


def _why(chosen: Submission, other: Submission) -> str:
    if chosen.digest == other.digest:
        return f"{chosen.origin} has the same files"
    if other.recency < chosen.recency and bool(other.time) == bool(chosen.time):
        return f"{chosen.origin} is later"
    chosen.doubts.append(f"{other.origin} differs from it, and nothing says which is later")
    return f"{chosen.origin} is by the same authors"
