"""Imports a few files, in this process."""

from pathlib import Path

from referee.submissions.import_request import ImportRequest
from referee.submissions.importing.run import import_submissions
from tests.support.classroom import zipped


def imported(source, **options):
    """`source` is a path, or the files of a zip. Returns the outcome."""
    if isinstance(source, dict):
        Path("in.zip").write_bytes(zipped(source))
    path = Path("in.zip" if isinstance(source, dict) else source)
    return import_submissions(ImportRequest(path, Path("out"), **options))


def moodle(name, number, files):
    return {f"{name}_{number}_assignsubmission_file_/{path}": data for path, data in files.items()}


def numbered_bot(number):
    return f"def find_best_move(turn):\n    return turn.legal_moves[{number}]\n"


def each_its_own(*paths):
    return {path: numbered_bot(number) for number, path in enumerate(paths)}


def mail(*messages):
    Path("in").mkdir()
    for number, each in enumerate(messages):
        Path(f"in/{number}.eml").write_bytes(bytes(each))
    return "in"


def doubts(outcome):
    return [doubt for each in outcome.submissions for doubt in each.doubts]


def contents(folder):
    """Every file that is not hidden."""
    files = {path.relative_to(folder): path for path in Path(folder).rglob("*") if path.is_file()}
    shown = (name for name in files if not name.parts[0].startswith("."))
    return {name.as_posix(): files[name].read_bytes() for name in shown}


def statuses(outcome):
    return {each.origin: each.status for each in outcome.submissions}


def authors(outcome):
    return {each.entry: [(a.name, a.id) for a in each.authors] for each in outcome.entries}


def files_of(entry):
    folder = Path("out/bots", entry)
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "bot.toml"]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}
