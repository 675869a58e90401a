"""Fills each student's link into the feedback column of Moodle's grading worksheet."""

import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from referee.errors import InputError
from referee.files.sheets import read_sheet
from referee.files.writing import write_new
from referee.ladder.invitations import DOOR, links_in
from referee.ladder.store import LadderStore, require_ladder
from referee.marking.gradebook.book import column_choice, title_key, titles_in
from referee.marking.gradebook.match_rows import By, Matcher
from referee.marking.gradebook.read_moodle import read_moodle
from referee.tournament.points import Earner

_FEEDBACK = "feedback comments"
_LEAD = "Your private link to the ladder:"


class Invited(NamedTuple):
    out: Path
    filled: int
    left_out: list[str]  # each a name, and why


def fill_links(folder: Path, path: Path, column: str | None, out: Path | None) -> Invited:
    require_ladder(folder)
    if not (book := read_moodle(sheet := read_sheet(path), None)):
        raise InputError(f"{sheet.name} is not Moodle's grading worksheet. Give it unchanged.")
    titles = titles_in(sheet, book.header)
    if (wanted := title_key(column or _FEEDBACK)) not in titles:
        problem = (
            f"has no column {column or 'Feedback comments'!r}, which the assignment must allow."
        )
        raise column_choice(problem, sheet, book.header, range(book.column + 2, len(titles)))
    with closing(LadderStore(folder)) as store:
        students = [member for member in store.members.values() if member.team]
    matcher = Matcher(book.students, [Earner(member.author, "", 0) for member in students])
    links, changes, left_out = links_in(folder), {}, []
    for member in students:
        found, link = matcher.find(member.author), links.get(member.token_hash)
        cell = found.students[0].row if found.students else 0, titles.index(wanted)
        # A link in the wrong row would hand a student's entry to someone else.
        if link and found.by in (By.ID, By.NAME) and cell not in changes:
            earlier = re.sub(rf"{_LEAD} \S+/{DOOR}/[\w-]+", "", sheet.cell(*cell)).strip()
            changes[cell] = f"{_LEAD} {link} {earlier}".strip()
        else:
            why = (
                (found.why_not or "no row is surely theirs")
                if link
                else "their link is revoked or lost"
            )
            left_out.append(f"{member.author.name}: {why}")
    if not changes:
        raise InputError(
            f"No student of the ladder has a row in {sheet.name}, so nothing was written."
        )
    out = out or path.with_name(f"{path.stem}-links.csv")
    write_new(out, sheet.with_cells(changes), private=True)
    return Invited(out, len(changes), left_out)
