"""Tells what kind of source it is given, and splits it into submissions."""

import mailbox
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path, PurePosixPath

from referee.course.importing import course_sites
from referee.course.importing.archives import ARCHIVE, list_archive, list_folder
from referee.course.importing.authors.mentions import authors_of_file
from referee.course.importing.mail import read_mail
from referee.course.importing.repair import is_litter, split_version
from referee.course.importing.submission import Member, Refused, SourceKind, Submission
from referee.entries.bot_file import BOT_FILE
from referee.entries.locate import siblings
from referee.errors import InputError, suggest

_SOURCES = "a Moodle, Canvas or Gradescope zip, an .mbox file, or a folder"


def open_source(
    source: Path, into: Path, kind: SourceKind | None, subject: str | None, stack: ExitStack
) -> tuple[SourceKind, Iterable[Submission]]:
    """Mail is read one message at a time, and the other sources' files only when asked for."""
    if not source.exists():
        raise InputError(f"{source} does not exist.{suggest(source.name, siblings(source))}")
    members, is_mailbox = _list(source, into, stack)
    members = [member for member in members if not is_litter(member.path)]
    kind = SourceKind.MAIL if is_mailbox else kind or _kind_of(members)
    if subject and kind is not SourceKind.MAIL:
        raise InputError(f"--subject is for mail, and {source} holds none. Leave it out.")
    match kind:
        case SourceKind.MOODLE:
            return kind, course_sites.moodle_submissions(members)
        case SourceKind.CANVAS:
            return kind, course_sites.canvas_submissions(members)
        case SourceKind.GRADESCOPE:
            return kind, course_sites.read_gradescope(members)
        case SourceKind.MAIL:
            return kind, (read_mail(m, subject) for m in members if not m.path.endswith("/"))
    if any(member.path == BOT_FILE for member in members):
        raise InputError(f"{source} is one bot. Give the folder that holds one for each entry.")
    return kind, _read_folder(members, unwrap=source.is_file())


def _list(source: Path, into: Path, stack: ExitStack) -> tuple[list[Member], bool]:
    if (source / "mbox").is_file():  # as Apple Mail exports it
        source = source / "mbox"
    if source.is_dir():
        return list_folder(source.resolve(), without=into.resolve()), False
    if source.suffix.lower() == ".eml":
        return [Member(source.name, source.stat().st_size, source.read_bytes)], True
    file = stack.enter_context(source.open("rb"))
    if file.read(5) == b"From ":
        box = stack.enter_context(closing(mailbox.mbox(source, create=False)))
        keys = enumerate(box.iterkeys(), 1)
        return [Member(f"message {n}", 0, partial(box.get_bytes, key)) for n, key in keys], True
    file.seek(0)
    try:
        return list_archive(file, str(source), stack), False
    except Refused:
        if ARCHIVE.search(source.name):
            raise InputError(f"{source} is damaged or cut short. Download it again.") from None
        raise InputError(f"{source} is not {_SOURCES}.") from None


def _kind_of(members: list[Member]) -> SourceKind:
    paths = [member.path for member in members if not member.path.endswith("/")]
    if any(path.split("/")[-1] == course_sites.METADATA and path.count("/") < 3 for path in paths):
        return SourceKind.GRADESCOPE
    if any(map(course_sites.MOODLE_FILE.fullmatch, paths)):
        return SourceKind.MOODLE
    if 2 * sum(path.lower().endswith(".eml") for path in paths) > len(paths):
        return SourceKind.MAIL
    if 2 * sum(bool(course_sites.CANVAS_FILE.fullmatch(path)) for path in paths) > len(paths):
        return SourceKind.CANVAS
    if paths and all(path.partition("/")[0].endswith("_export") for path in paths):
        return SourceKind.GRADESCOPE
    return SourceKind.FOLDER


def _read_folder(members: list[Member], unwrap: bool) -> list[Submission]:
    items: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        top, slash, rest = member.path.removeprefix("./").partition("/")
        if top in ("", ".."):  # refused later, under its whole path
            items[member.path].append(member)
        else:
            items[top + slash] += [member._replace(path=rest or top)] if rest or not slash else []
    if unwrap and len(items) == 1 and (only := next(iter(items))).endswith("/"):
        return _read_folder(items[only], unwrap=False)
    submissions = []
    for name, files in items.items():
        stem = name.rstrip("/") if name.endswith("/") else _stem(name)
        stem, version = split_version(stem)
        submissions.append(Submission(name, files, authors_of_file(stem), version=version))
    return submissions


def _stem(name: str) -> str:
    return ARCHIVE.sub("", name) if ARCHIVE.search(name) else PurePosixPath(name).stem
