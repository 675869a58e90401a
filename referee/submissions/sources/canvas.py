"""Canvas's download: one flat folder, with the student in the name of each file."""

import re
from collections import defaultdict

from referee.entries import Author
from referee.submissions.archives import ARCHIVE, Allowance
from referee.submissions.repairing import CODE
from referee.submissions.submission import (
    ImportStatus,
    Refused,
    Submission,
    SubmittedFile,
    strays_of,
)

CANVAS_FILE = re.compile(
    r"(?s)(?:[^/]*/)?(?P<owner>(?:LATE_)?anon_(?:LATE_)?(?P<alias>[A-Za-z0-9]+)(?:_LATE)?"
    r"|(?P<name>[^/A-Z ]*?)_(?:LATE_)?(?P<user>\d+))"
    r"_(?:(?P<attachment>\d{1,20})_(?P<file>[^/]+)|(?:text|link)\.html)"
)
# The mark goes before all of a name's endings, as in weights-1.v2.txt.
_RENAMED = re.compile(
    r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=((\.[A-Za-z]\w*)*\.\w+)?$)"
)


def canvas_submissions(members: list[SubmittedFile]) -> list[Submission]:
    owners: dict[str, list[tuple[re.Match[str], SubmittedFile]]] = defaultdict(list)
    strays = []
    for member in members:
        if found := CANVAS_FILE.fullmatch(member.path):
            owners[found["owner"]].append((found, member))
        else:
            strays.append(member)
    submissions = [each for uploads in owners.values() for each in _canvas_submissions(uploads)]
    return submissions + strays_of(strays, "Canvas")


def _canvas_submissions(uploads: list[tuple[re.Match[str], SubmittedFile]]) -> list[Submission]:
    """A user's files make one submission, and an older copy of a file is another."""
    first = uploads[0][0]
    number = first["user"] or first["alias"]
    sender = Author(first["name"] or "", site_id=number) if number.isdigit() else Author("", number)
    latest = Submission(first["owner"], senders=[sender])
    latest.marked_late = "LATE" in first["owner"].split("_")
    attached = [(int(f["attachment"]), f["file"], member) for f, member in uploads if f["file"]]
    if not attached:
        return [latest.settle(ImportStatus.NOT_UNDERSTOOD, "it is text or a link, with no file")]
    older: list[Submission] = []
    newest: dict[str, str] = {}
    code = _code_of([member for _, name, member in attached if CODE.search(name)], attached)
    for attachment, name, member in sorted(attached, key=lambda each: -each[0]):
        is_own_name = not CODE.search(name) and name.encode() in code  # such as weights-2.txt
        original = name if is_own_name else _RENAMED.sub("", name) or name
        if original in newest:
            reason = f"{newest[original]} was uploaded later"
            older.append(Submission(member.path, senders=[sender]))
            older[-1].settle(ImportStatus.SUPERSEDED, reason)
            continue
        newest[original] = name
        latest.version = max(latest.version, attachment)
        latest.members.append(member._replace(path=original))
        if original != name:
            latest.repairs.append(f"renamed {name} back to {original}")
    return [*older, latest]


def _code_of(sources: list[SubmittedFile], attached: list[tuple[int, str, SubmittedFile]]) -> bytes:
    """Read only if there is a data file whose name the code may give."""
    if all(CODE.search(name) or ARCHIVE.search(name) for _, name, _ in attached):
        return b""
    try:
        return b"\n".join(Allowance().read(sources).values())
    except Refused:  # said when the submission is unpacked
        return b""
