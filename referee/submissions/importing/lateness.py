"""Reads --deadline and --extend, and holds submissions to them as far as their source allows."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from referee.entries import Author
from referee.errors import InputError, suggest
from referee.files.deadlines import read_deadline
from referee.submissions.authors.authorship import Credit
from referee.submissions.authors.people import Person
from referee.submissions.authors.roster import Roster
from referee.submissions.importing.ledger import Extension, Ledger
from referee.submissions.submission import ImportStatus, SourceKind, Submission
from referee.text import counted, one_line

_WITHOUT_TIMES = {
    SourceKind.MOODLE: "Moodle's zip does not say when a file was handed in, so --deadline was not "
    "applied. Look for late submissions in Moodle's grading table.",
    SourceKind.FOLDER: "A file's time changes when it is copied or cloned, so --deadline was not "
    "applied to this folder.",
    SourceKind.GITHUB: "A clone does not say when its commits were pushed, so --deadline was not "
    "applied. Look for late submissions in GitHub Classroom.",
    SourceKind.CANVAS: "Canvas's zip has no times. Late means marked LATE by Canvas, against the "
    "due date set there, whatever time --deadline gives.",
}
_WITHOUT_ZONES = (SourceKind.BRIGHTSPACE, SourceKind.BLACKBOARD)
_NONE = "none"


def _time_or_none(text: str, flag: str) -> datetime | None:
    try:
        return None if text.strip().lower() == _NONE else read_deadline(text)
    except ValueError as error:
        raise InputError(f"{flag} {one_line(text, 60)!r} is not understood: {error}.") from None


class Deadlines:
    """The class's and each student's own. The ledger keeps both for later imports."""

    def __init__(
        self,
        deadline: str | None,
        extensions: Sequence[str],
        ledger: Ledger,
        courses: datetime | None,
    ) -> None:
        """`courses` is the deadline in the course's file, which any that was given overrules."""
        self._ledger, self._is_recalled = ledger, deadline is None and bool(ledger.deadline)
        if deadline is not None:
            ledger.deadline = _time_or_none(deadline, "--deadline")
            ledger.ignores_courses_deadline = True
        self.deadline = ledger.deadline or (None if ledger.ignores_courses_deadline else courses)
        self._given = [self._parse_extension(text) for text in extensions]

    def _parse_extension(self, text: str) -> tuple[str, datetime | None]:
        who, _, when = (part.strip() for part in text.rpartition("="))
        shown, deadline = f"--extend {one_line(text, 100)!r}", self.deadline
        if not who:
            raise InputError(f'{shown} is not understood. Write it like "Ada Kask=2026-12-02".')
        until = _time_or_none(when, "The time in --extend")
        if until and not deadline:
            raise InputError(f"{shown} has no deadline to extend. Give --deadline too.")
        if until and deadline and until < deadline:
            raise InputError(f"{shown} is before the deadline, {deadline:%Y-%m-%d %H:%M}.")
        return who, until

    def apply(self, credits: dict[Submission, Credit], kind: SourceKind, roster: Roster) -> None:
        """An extension covers the partners whom the source or the roster gives, but no others."""
        extended = self.extensions(roster)
        deadline = self.deadline
        for submission, credit in credits.items():
            team = [each for sender in credit.senders for each in (sender, *sender.partners)]
            extensions = [extended[each] for each in team if each in extended]
            if deadline:
                own = max([deadline, *extensions])
                # Such a site's times were read as this machine's, so the clocks are compared.
                zoneless = kind in _WITHOUT_ZONES
                submission.deadline = own.replace(tzinfo=None).astimezone() if zoneless else own
            if not submission.status:
                _hold(submission, kind, is_extended=bool(deadline and extensions))

    def extensions(self, roster: Roster) -> dict[Person, datetime]:
        find, kept = roster.directory.find, self._ledger.extensions
        for who, until in self._given:
            old = [each for each in kept if who in (each.student.name, each.student.id)]
            if until or len(old) != 1:  # one can be taken back from a student who has left
                person = _student(who, roster)
                old = [each for each in kept if find(each.student) is person]
            kept[:] = [each for each in kept if each not in old]
            if until:
                student = Author(person.name, person.id, person.email, person.site_id)
                kept.append(Extension(student=student, until=until))
        self._given = []
        return {holder: each.until for each in kept if (holder := _holder(each, roster))}

    def notes(self, kind: SourceKind, submissions: list[Submission]) -> list[str]:
        if not (deadline := self.deadline):
            return []
        applied = f"On time means up to {_written(deadline, kind)}."
        if unstamped := sum(each.by_own_clock for each in submissions):
            applied += (
                f" For {counted(unstamped, 'message')} with no server's stamp, the time is the "
                "Date that the sender set."
            )
        notes = [_WITHOUT_TIMES.get(kind, applied)]
        if self._is_recalled:
            notes.append("The deadline is an earlier import's. --deadline none removes it.")
        for each in self._ledger.extensions:
            who = each.student.name or each.student.id or each.student.email or each.student.site_id
            notes.append(f"{who} has an extension, up to {_written(each.until, kind)}.")
        return notes


def _holder(extension: Extension, roster: Roster) -> Person | None:
    """Another site has other ids for the same student."""
    student, directory = extension.student, roster.directory
    return directory.find(student) or directory.identified(Author("", student.id, student.email))


def _student(who: str, roster: Roster) -> Person:
    directory, login = roster.directory, who.casefold()
    found = (
        directory.identified(Author("", who, who))
        or roster.usernames.get(login)
        or roster.github.get(login)
        or directory.identified(Author("", site_id=who))
    )
    people = [found] if found else directory.namesakes(Author(who))
    if len(people) == 1:
        return people[0]
    shown = f"--extend: {one_line(who, 60)!r}"
    if people:
        marks = ", ".join(each.id or each.email or each.site_id or each.name for each in people)
        raise InputError(f"{shown} fits {len(people)} students. Give one of these: {marks}.")
    raise InputError(
        f"{shown} is neither in this source nor on the roster."
        f"{suggest(who, (each.name for each in directory.people))} Give a student's name, number, "
        "address or username."
    )


def _written(time: datetime, kind: SourceKind) -> str:
    zone = f"by {kind.site}'s clock" if kind in _WITHOUT_ZONES else f"at UTC{time:%z}"
    return f"{time:%Y-%m-%d %H:%M:%S} {zone}"


def _hold(submission: Submission, kind: SourceKind, is_extended: bool) -> None:
    deadline, time = submission.deadline, submission.time
    if submission.marked_late and is_extended:
        submission.doubts.append("it has an extension, but Canvas does not say how late it came")
    elif submission.marked_late and deadline:
        submission.settle(ImportStatus.LATE, "Canvas marked it LATE")
    elif submission.marked_late:
        submission.doubts.append("Canvas marked it LATE. To leave it out, give --deadline")
    elif deadline and time and time > deadline:
        even = ", even with its extension" if is_extended else ""
        submission.settle(ImportStatus.LATE, f"it came {_span(time - deadline)} too late{even}")
    elif deadline and not time and kind not in _WITHOUT_TIMES:
        submission.doubts.append("it has no time that can be read, so it may be late")


def _span(delay: timedelta) -> str:
    minutes = -(-delay // timedelta(minutes=1))
    if minutes >= 48 * 60:
        return f"{delay.days} days"
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"
