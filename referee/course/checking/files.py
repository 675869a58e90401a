"""What a check can say of a bot's files, before any game."""

from collections.abc import Iterator

from referee.course.checking.checkup import CheckLine, CheckStatus
from referee.entries.bot_file import BOT_FILE
from referee.entries.entry import Entry
from referee.entries.programs import describe
from referee.entries.snapshots import content
from referee.execution.supplying import lacking_packages
from referee.text import in_a_row, one_line
from referee.tournament.settings import Settings

AUTHORS = "authors"
_REQUIREMENTS = "requirements.txt"
_EXAMPLE = 'authors = [{ name = "Your Name", id = "123456", email = "you@example.edu" }]'


def about_files(entry: Entry, settings: Settings) -> Iterator[CheckLine]:
    if entry.built_in:
        return
    yield _about_authors(entry)
    files, _, _, laid = describe(entry.source, entry.course)
    if laid.replaced:
        note = f"the course replaces {one_line(', '.join(laid.replaced))} with its own"
        yield CheckLine("files", CheckStatus.WARNING, note)
    wanted = content(files.get(_REQUIREMENTS, b"")).decode("utf-8-sig", "replace")
    if lacking := lacking_packages(wanted, settings.supplies):
        names = one_line(", ".join(lacking))
        note = f"{_REQUIREMENTS} is never installed, and the contest lacks {names}"
        yield CheckLine("packages", CheckStatus.WARNING, note)


def _about_authors(entry: Entry) -> CheckLine:
    if not entry.authors:
        where = BOT_FILE if entry.source.is_dir() else f"a folder with the bot and a {BOT_FILE}"
        return CheckLine(
            AUTHORS, CheckStatus.WARNING, f"none. In {where}, write {_EXAMPLE}", "none"
        )
    gaps = []
    for author in entry.authors:
        wanted = {"student number (id)": author.id, "address (email)": author.email}
        if lacking := [what for what, given in wanted.items() if not given]:
            gaps.append(f"{author.name} has no {' or '.join(lacking)}")
    if gaps:
        return CheckLine(AUTHORS, CheckStatus.WARNING, "; ".join(gaps), "incomplete")
    names = in_a_row([author.name for author in entry.authors])
    return CheckLine(AUTHORS, CheckStatus.OK, names, "complete")
