"""Imports a few files, in this process."""

from pathlib import Path

from referee.course.importing.run import ImportRequest, import_submissions
from tests.support.classroom import zipped


def imported(source, **options):
    """`source` is a path, or the files of a zip. Returns the outcome."""
    if isinstance(source, dict):
        Path("in.zip").write_bytes(zipped(source))
    path = Path("in.zip" if isinstance(source, dict) else source)
    return import_submissions(ImportRequest(path, Path("out"), **options))


def moodle(name, number, files):
    return {f"{name}_{number}_assignsubmission_file_/{path}": data for path, data in files.items()}


def statuses(outcome):
    return {each.origin: each.status for each in outcome.submissions}


def authors(outcome):
    return {each.entry: [(a.name, a.id) for a in each.authors] for each in outcome.entries}


def files_of(entry):
    folder = Path("out/bots", entry)
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "bot.toml"]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}
