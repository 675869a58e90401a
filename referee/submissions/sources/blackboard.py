"""Blackboard's download: one flat folder, with the files and a receipt for each attempt."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from referee.entries import Author
from referee.submissions.archives import Allowance, plain_path
from referee.submissions.sources.folder import shared_prefix
from referee.submissions.submission import (
    ImportStatus,
    Refused,
    Submission,
    SubmittedFile,
    strays_of,
)

# The word before the time is "attempt", in the site's language.
BLACKBOARD_FILE = re.compile(
    r"(?s)(?:[^/]*/)??(?P<attempt>(?P<owner>[^/]+?)_[^/_\d]{1,30}_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:_(?P<file>.+)|(?P<suffix>\.\w+))"
)
# A receipt's labels are translated, so only its layout is read.
_STUDENT = re.compile(r"[^:\n]*: *(.+) \(([^()\n]+)\)$", re.MULTILINE)
_FILE_NAMES = re.compile(r"(?m)^\t[^:\n]*: *(.+)\n\t[^:\n]*: *(.+)")

_Upload = tuple[re.Match[str], SubmittedFile]


def blackboard_submissions(members: list[SubmittedFile]) -> list[Submission]:
    attempts: dict[str, list[_Upload]] = defaultdict(list)
    strays = []
    for member in members:
        if found := BLACKBOARD_FILE.fullmatch(member.path):
            attempts[found["attempt"]].append((found, member))
        else:
            strays.append(member)
    # Both the assignment's name and a username may have underscores.
    assignment = shared_prefix([uploads[0][0]["owner"] for uploads in attempts.values()], "_")
    submissions = [_attempt(uploads, assignment) for uploads in attempts.values()]
    return submissions + strays_of(strays, "Blackboard")


def _attempt(uploads: list[_Upload], assignment: str) -> Submission:
    first = uploads[0][0]
    receipt = _text_of([member for found, member in uploads if found["suffix"] == ".txt"])
    name = username = first["owner"].removeprefix(assignment)
    if (student := _STUDENT.match(receipt)) and first["owner"].endswith(f"_{student[2]}"):
        name, username = student.groups()
    submission = Submission(first["attempt"], senders=[Author(name, site_id=username)])
    with suppress(ValueError, OverflowError, OSError):
        submission.time = datetime.strptime(first["time"], "%Y-%m-%d-%H-%M-%S").astimezone()
    originals = {plain_path(kept): plain_path(own) for own, kept in _FILE_NAMES.findall(receipt)}
    for found, member in uploads:
        if found["suffix"] != ".txt":
            path = found["file"] or f"bot{found['suffix']}"
            original = originals.get(member.path.rpartition("/")[2], path)
            submission.members.append(member._replace(path=original))
            if original != path:
                submission.repairs.append(f"renamed {path} back to {original}")
    if not submission.members:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, "it is text or a comment, with no file")
    return submission


def _text_of(receipts: list[SubmittedFile]) -> str:
    try:
        text = b"".join(Allowance().read(receipts).values()).decode("utf-8-sig")
    except (Refused, UnicodeError):  # the username still says whose it is
        return ""
    return "\n".join(line.rstrip() for line in text.splitlines())
