"""Gradescope's export: a folder for each submission, and one file that says whose each is."""

import base64
import re
from datetime import UTC, datetime
from typing import Any

import yaml

from referee.entries import Author
from referee.errors import InputError
from referee.submissions.archives import Allowance
from referee.submissions.submission import (
    ImportStatus,
    Refused,
    Submission,
    SubmittedFile,
    strays_of,
)

METADATA = "submission_metadata.yml"
_GRADESCOPE = re.compile(r"(?s)(?:[^/]*/){0,2}?(submission_\d+)(?:/(.*)|(\.\w+))")
_MAX_YAML_DEPTH = 100


def gradescope_submissions(members: list[SubmittedFile]) -> list[Submission]:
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
    return [*submissions.values(), *strays_of(strays, "Gradescope")]


class _TextLoader(yaml.CBaseLoader):
    """Keeps every value as text, so 073421 is not octal, and builds none of Ruby's objects."""


_TextLoader.add_constructor(
    "!binary", lambda _, node: base64.b64decode(node.value).decode(errors="replace")
)


def _metadata(member: SubmittedFile) -> dict[str, Any]:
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
