"""The downloads of Moodle, Canvas and Gradescope."""

import base64
import re
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import yaml

from referee.course.importing.archives import ARCHIVE, Allowance
from referee.course.importing.repair import CODE
from referee.course.importing.submission import ImportStatus, Member, Refused, Submission
from referee.entries.entry import Author
from referee.errors import InputError

MOODLE_FILE = re.compile(r"(?s)(?:[^/]*/)??(([^/]*?)_(\d+)_assignsubmission_([a-z]+))_?/?(.*)")
CANVAS_FILE = re.compile(
    r"(?s)(?:[^/]*/)?(?P<owner>(?:LATE_)?anon_(?:LATE_)?(?P<alias>[A-Za-z0-9]+)(?:_LATE)?"
    r"|(?P<name>[^/A-Z ]*?)_(?:LATE_)?(?P<user>\d+))"
    r"_(?:(?P<attachment>\d{1,20})_(?P<file>[^/]+)|(?:text|link)\.html)"
)
METADATA = "submission_metadata.yml"
_GRADESCOPE = re.compile(r"(?s)(?:[^/]*/){0,2}?(submission_\d+)(?:/(.*)|(\.\w+))")
_RENAMED = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)?$)")
_MAX_YAML_DEPTH = 100


def _strays(members: list[Member], site: str) -> list[Submission]:
    tops = dict.fromkeys(m.path.partition("/")[0] for m in members if not m.path.endswith("/"))
    reason = f"it is not named as {site} names a submission"
    return [Submission(top).settle(ImportStatus.NOT_UNDERSTOOD, reason) for top in tops]


def moodle_submissions(members: list[Member]) -> list[Submission]:
    submissions: dict[tuple[str, str], Submission] = {}
    with_text, strays = set(), []
    for member in members:
        if not (found := MOODLE_FILE.fullmatch(member.path)):
            strays.append(member)
            continue
        _, name, number, plugin, path = found.groups()
        sender = Author("" if name == "Participant" else name.replace("_", " "), site_id=number)
        new = Submission(f"{name}_{number}", senders=[sender])
        submission = submissions.setdefault((name, number), new)
        if plugin != "file":
            with_text.add(submission)
        elif path:
            submission.members.append(member._replace(path=path))
    for submission in with_text:
        if submission.members:
            submission.repairs.append("left out its online text")
        else:
            submission.settle(ImportStatus.NOT_UNDERSTOOD, "it is online text, with no file")
    return [*submissions.values(), *_strays(strays, "Moodle")]


def canvas_submissions(members: list[Member]) -> list[Submission]:
    owners: dict[str, list[tuple[re.Match[str], Member]]] = defaultdict(list)
    strays = []
    for member in members:
        if found := CANVAS_FILE.fullmatch(member.path):
            owners[found["owner"]].append((found, member))
        else:
            strays.append(member)
    submissions = [each for uploads in owners.values() for each in _canvas_submissions(uploads)]
    return submissions + _strays(strays, "Canvas")


def _canvas_submissions(uploads: list[tuple[re.Match[str], Member]]) -> list[Submission]:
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


def _code_of(sources: list[Member], attached: list[tuple[int, str, Member]]) -> bytes:
    """Read only if there is a data file whose name the code may give."""
    if all(CODE.search(name) or ARCHIVE.search(name) for _, name, _ in attached):
        return b""
    try:
        return b"\n".join(Allowance().read(sources).values())
    except Refused:  # said when the submission is unpacked
        return b""


def read_gradescope(members: list[Member]) -> list[Submission]:
    submissions: dict[str, Submission] = {}
    metadata, strays = None, []
    for member in members:
        if found := _GRADESCOPE.fullmatch(member.path):
            key = found[1] + (found[3] or "")
            path = key if found[3] else found[2]
            submission = submissions.setdefault(key, Submission(key))
            submission.members += [member._replace(path=path)] if path else []
        elif member.path.rpartition("/")[2] == METADATA:
            metadata = _metadata(member)
        else:
            strays.append(member._replace(path=member.path.split("/", 1)[-1] or "/"))
    if metadata is None:
        raise InputError(f"The export has no {METADATA}, which names the authors. Export it again.")
    for key, facts in metadata.items():
        _add_facts(submissions.setdefault(key, Submission(key)), facts)
    for submission in submissions.values():
        if not submission.senders:
            submission.settle(ImportStatus.NOT_UNDERSTOOD, f"{METADATA} does not say whose it is")
    return [*submissions.values(), *_strays(strays, "Gradescope")]


class _TextLoader(yaml.CBaseLoader):
    """Keeps every value as text, so 073421 is not octal, and builds none of Ruby's objects."""


_TextLoader.add_constructor(
    "!binary", lambda _, node: base64.b64decode(node.value).decode(errors="replace")
)


def _metadata(member: Member) -> dict[str, Any]:
    try:
        [data] = Allowance().read([member]).values()
        depth = 0
        for event in yaml.parse(data, _TextLoader):  # libyaml's own recursion has no limit
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_YAML_DEPTH:
                raise ValueError(f"it is nested more than {_MAX_YAML_DEPTH} deep")
        metadata = yaml.load(data, _TextLoader)
        if not isinstance(metadata, dict):
            raise ValueError("it does not list submissions")
    except (Refused, yaml.YAMLError, ValueError, TypeError) as error:
        raise InputError(f"{METADATA} cannot be read: {error}. Export it again.") from None
    return metadata


def _add_facts(submission: Submission, facts: object) -> None:
    submitters = _field(facts, "submitters")
    for submitter in submitters[:20] if isinstance(submitters, list) else []:
        fields = [_text(submitter, key) for key in ("name", "sid", "email")]
        submission.senders += [Author(*fields)] if any(fields) else []
    written = _text(facts, "created_at") or _text(_field(facts, "created_at"), "utc")
    try:
        time = datetime.fromisoformat(re.sub(r" (?=[Z+-])| UTC", "", written))
        submission.time = time if time.tzinfo else time.replace(tzinfo=UTC)  # as YAML defines
    except ValueError:
        submission.time = None


def _field(table: object, key: str) -> object:
    return table.get(f":{key}", table.get(key)) if isinstance(table, dict) else None


def _text(table: object, key: str) -> str:
    value = _field(table, key)
    return value.strip() if isinstance(value, str) and value not in ("~", "null") else ""
