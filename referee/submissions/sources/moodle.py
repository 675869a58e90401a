"""Moodle's download: a folder or a prefix for each participant or group."""

import re

from referee.entries import Author
from referee.submissions.submission import ImportStatus, Submission, SubmittedFile, strays_of

# The default group, of those who are in no other, has no id.
MOODLE_FILE = re.compile(r"(?s)(?:[^/]*/)??(([^/]*?)(?:_(\d+))?)_assignsubmission_([a-z]+)_?/?(.*)")


def moodle_submissions(members: list[SubmittedFile]) -> list[Submission]:
    submissions: dict[str, Submission] = {}
    with_text, strays = set(), []
    for member in members:
        if not (found := MOODLE_FILE.fullmatch(member.path)):
            strays.append(member)
            continue
        origin, written, number, plugin, path = found.groups("")
        name = written.replace("_", " ")
        new = Submission(origin, senders=[Author(name, site_id=number)], listed_as=name)
        submission = submissions.setdefault(origin, new)
        if plugin != "file":
            with_text.add(submission)
        elif path:
            submission.members.append(member._replace(path=path))
    for submission in with_text:
        if submission.members:
            submission.repairs.append("left out its online text")
        else:
            submission.settle(ImportStatus.NOT_UNDERSTOOD, "it is online text, with no file")
    return [*submissions.values(), *strays_of(strays, "Moodle")]
