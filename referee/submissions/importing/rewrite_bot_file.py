"""Reads a student's own bot.toml, and writes the entry's.

A TOML library would lay it out otherwise, and the ledger knows each folder by its bytes.
"""

import json
import re
import tomllib
from dataclasses import asdict

from pydantic import ValidationError

from referee.entries import BOT_FILE, Author, BotFile
from referee.submissions.repairing import Contents
from referee.submissions.submission import Submission

AS_SUBMITTED = "bot.toml.submitted"
_MAX_BYTES = 1 << 20
_PLACEHOLDER = "Your Name"  # as `referee new` writes it


def take_manifest(files: Contents, submission: Submission) -> None:
    """What is wrong in it is dropped, since a file that cannot be read would lose the authors."""
    if (data := files.pop(BOT_FILE, None)) is None:
        return
    problem = ""
    try:
        if len(data) > _MAX_BYTES:
            raise ValueError("it is larger than the limit of 1 MB")
        table = tomllib.loads(data.decode("utf-8-sig"))
        try:
            submission.manifest = BotFile.model_validate(table)
        except ValidationError as error:
            wrong = sorted({str(each["loc"][0]) for each in error.errors()})
            problem = f"its bot.toml is wrong in `{'`, `'.join(wrong)}`, so that was left out"
            right = {key: value for key, value in table.items() if key not in wrong}
            submission.manifest = BotFile.model_validate(right)
    except (ValueError, RecursionError) as error:
        problem = f"its bot.toml cannot be read ({error}), so none of it is used"
    if problem:
        files[AS_SUBMITTED] = data
        submission.repairs.append(f"kept its bot.toml as {AS_SUBMITTED}")
        submission.doubts.append(problem)
    submission.claimed += [
        Author(author.name, author.id.strip(), author.email.strip())
        for author in submission.manifest.authors
        if author.name != _PLACEHOLDER
    ]


def manifest_text(submission: Submission) -> str:
    table = submission.manifest.model_dump(exclude_defaults=True, exclude={"authors"})
    private = [text for a in submission.authors for text in (a.id, a.email) if len(text) > 4]
    if any(text in submission.manifest.name for text in private):
        del table["name"]
        submission.doubts.append("the name in its bot.toml was dropped: it would show an id")
    authors = [{k: v for k, v in asdict(author).items() if v} for author in submission.authors]
    options = table.pop("options", {})
    lines = [_pair(key, value) for key, value in table.items()]
    lines += ["authors = [", *(f"    {toml_value(author)}," for author in authors), "]"]
    if options:
        lines += ["", "[options]", *(_pair(key, value) for key, value in options.items())]
    return "\n".join(lines) + "\n"


def _pair(key: str, value: object) -> str:
    written = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)
    return f"{written} = {toml_value(value)}"


def toml_value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(key, inner) for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
