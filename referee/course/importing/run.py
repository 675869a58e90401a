"""The whole import, from a source to a folder that `referee run` plays."""

import errno
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from referee.course.importing.authors.authorship import Authorship, Credit
from referee.course.importing.choosing import choose
from referee.course.importing.destination import BOTS, Destination
from referee.course.importing.lateness import deadline_notes, hold_to, parse_deadline
from referee.course.importing.repair import repair
from referee.course.importing.rewrite_bot_file import manifest_text, take_manifest
from referee.course.importing.sources import open_source
from referee.course.importing.submission import ImportStatus, Refused, SourceKind, Submission
from referee.entries.bot_file import BOT_FILE
from referee.entries.entry import Author
from referee.entries.programs import describe
from referee.entries.snapshots import Files, digest_of, write_snapshot
from referee.errors import InputError

_BAD_NAMES = {errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EINVAL}


@dataclass(frozen=True)
class ImportRequest:
    source: Path
    into: Path
    deadline: str | None = None
    subject: str | None = None
    roster: Path | None = None
    kind: SourceKind | None = None
    teams: bool = False


@dataclass(frozen=True)
class ImportResult:
    request: ImportRequest
    kind: SourceKind
    submissions: list[Submission]
    entries: list[Submission]
    notes: list[str]  # on how the source and the roster were read
    changes: list[str]  # to what an earlier import wrote
    absent: list[Author]  # on the roster, and in no entry


def import_submissions(request: ImportRequest) -> ImportResult:
    source, into = request.source, request.into
    deadline = None if request.deadline is None else parse_deadline(request.deadline)
    if source.resolve().is_relative_to(into.resolve() / BOTS) or source.resolve() == into.resolve():
        raise InputError(f"{source} is where the entries would go. Give --into another folder.")
    if into.is_file():
        raise InputError(f"{into} is a file. Give --into a folder.")
    destination = Destination(into)
    roster = destination.roster(request.roster)
    with ExitStack() as stack:
        kind, found = open_source(source, into, request.kind, request.subject, stack)
        if not into.exists():
            into.mkdir(parents=True)
            stack.callback(_remove_if_empty, into)
        stage = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".", dir=into)))
        submissions = []
        for number, submission in enumerate(found):
            if not submission.status:
                _stage(submission, stage / str(number))
            if not submission.status:
                hold_to(deadline, submission, kind)
            submission.members = []
            submissions.append(submission)
        if not submissions:
            raise InputError(f"{source} has no submissions in it.")
        credits = Authorship(kind, roster, request.teams).credit(submissions)
        entries = choose(credits)
        for entry in entries:
            _finish(entry)
        destination.write(entries, submissions, deadline)
    for submission in submissions:
        submission.entry = (submission.rival or submission).entry
        submission.doubts = list(dict.fromkeys(submission.doubts))
    notes = (
        deadline_notes(deadline, kind, submissions) + roster.notes + _naming_notes(kind, credits)
    )
    present = {author for entry in entries for author in entry.authors}
    listed = [person.as_author() for person in roster.directory.people if person.on_roster]
    absent = [author for author in listed if author not in present]
    return ImportResult(request, kind, submissions, entries, notes, destination.changes, absent)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _stage(submission: Submission, folder: Path) -> None:
    """Each is written out before the next is read, so memory holds one at a time."""
    try:
        files = repair(submission)
        take_manifest(files, submission)
        write_snapshot(Files(files), folder)
        submission.staged, submission.digest = folder, digest_of(Files(files))
    except Refused as error:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, str(error))
    except OSError as error:
        if error.errno not in _BAD_NAMES:
            raise
        reason = f"a file in it cannot be written under its name: {error.strerror}"
        submission.settle(ImportStatus.NOT_UNDERSTOOD, reason)


def _finish(entry: Submission) -> None:
    assert entry.staged
    if (entry.staged / BOT_FILE).is_dir():
        (entry.staged / BOT_FILE).rename(entry.staged / f"{BOT_FILE}.folder")
    (entry.staged / BOT_FILE).write_text(manifest_text(entry), "utf-8")
    if problem := describe(entry.staged).program.problem:
        entry.doubts.append(f"it will not start: {problem.rstrip('.')}")


def _naming_notes(kind: SourceKind, credits: dict[Submission, Credit]) -> list[str]:
    people = {p for each, credit in credits.items() if each.entry for p in credit.senders}
    without = sum(not person.id for person in people)
    if not without:
        return []
    instead = (
        f", so `id` is {kind.title()}'s own"
        if kind in (SourceKind.MOODLE, SourceKind.CANVAS)
        else ""
    )
    return [
        f"No student number is known for {without:,} of those who submitted{instead}. "
        "A roster can give them."
    ]
