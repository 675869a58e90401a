"""The rules that imported entries will play under: a course file's, the flags', or the folder's."""

import re
from datetime import datetime
from pathlib import Path

from referee.entries import CourseFiles
from referee.entries.which_game import name_of_most
from referee.errors import InputError
from referee.files.reading import read_table, read_text, table_from
from referee.files.writing import write_whole
from referee.submissions.import_request import ImportRequest
from referee.submissions.importing.carried_rules import carried_rules, relative
from referee.submissions.importing.ledger import Ledger
from referee.submissions.importing.rewrite_bot_file import toml_value
from referee.submissions.importing.workspace import BOTS
from referee.text import in_a_row, one_line, printable
from referee.tournament.config.course_table import checked_course, course_of
from referee.tournament.config.schema import TournamentFile
from referee.tournament.config.settings_file import rules_file, settings_of
from referee.tournament.results.folders import tournament_file_in

TOURNAMENT = "tournament.toml"
_USUAL_RULES = """\
# Yours to change: `referee import` keeps what you write here.
name = {name}
game = {game}
entries = ["bots/*"]

prizes = [15, 10, 5]  # points for each author of the three best entries
seed = 0              # fixes the draw; announce it before the contest

[limits]
move_time = 1.0  # seconds
"""


class ImportedCourse:
    def __init__(self, request: ImportRequest, ledger: Ledger) -> None:
        self.notes: list[str] = []
        self.files: CourseFiles | None = None
        self.deadline: datetime | None = None
        self._home, self._file = request.into.resolve(), tournament_file_in(request.into)
        self._carried = self._new_table = ""
        flags = {"starter": request.starter, "adapter": request.adapter}
        given = {key: _folder(key, path, request.into) for key, path in flags.items() if path}
        if not (request.rules and self._carry(rules_file(request.rules), given, ledger)):
            self._read_own(given)

    def _carry(self, rules: Path, given: dict[str, str], ledger: Ledger) -> bool:
        """Not over changes that the instructor has made to the folder's own file."""
        table, file = read_table(rules, TournamentFile, str(rules)), self._file
        if file and file.samefile(rules):
            return False
        text = carried_rules(rules, settings_of(table, rules, None), self._home, given)
        carried = table_from(text, TournamentFile, str(rules))
        present = read_text(file, str(file)) if file else ledger.rules
        if file and present != ledger.rules and not _is_usual(present):
            own = table_from(present, TournamentFile, str(file))
            differing = _differing_keys(own, carried)
            if differing and text != ledger.rules:
                raise InputError(
                    f"{file} has changes of your own, and differs from {rules} in "
                    f"{in_a_row(differing, 8)}. Make the two agree, or delete the first."
                )
            if differing:
                self.notes.append(f"{file.name} has its own {in_a_row(differing, 8)}, as you set.")
            ledger.rules = text
            return False
        self._carried = ledger.rules = text
        self.files = course_of(carried.course, self._home / TOURNAMENT)
        self.deadline = carried.deadline
        self.notes.append(
            f"The rules are those of {rules}."
            + " Its own `entries` are not in the contest." * bool(table.entries)
        )
        return True

    def _read_own(self, given: dict[str, str]) -> None:
        file, starter, adapter = self._file, given.get("starter", ""), given.get("adapter", "")
        self.files = checked_course(CourseFiles(starter, adapter)) if given else None
        lines = [f"{key} = {toml_value(relative(Path(given[key]), self._home))}" for key in given]
        table = read_table(file, TournamentFile, str(file)) if file else TournamentFile()
        own, self.deadline = course_of(table.course, file) if file else None, table.deadline
        if "course" not in table.model_fields_set:
            self._new_table = "\n".join(["\n[course]", *lines, ""]) if given else ""
        elif any(getattr(own, key, "") != path for key, path in given.items()):
            raise InputError(
                f"{file} has another [course] already, and import does not change it. "
                f"Write this there, or leave the flag out: {printable(', '.join(lines))}"
            )
        else:
            self.files = own

    def write(self) -> list[str]:
        """The tournament file, once the bots are in place. Says what it changed."""
        home, file = self._home, self._file
        if self._carried:
            is_changed = file and read_text(file, str(file)) != self._carried
            write_whole(file or home / TOURNAMENT, self._carried)
            return [f"Updated {file.name}, from the course's file."] if file and is_changed else []
        if self._new_table and file:
            write_whole(file, read_text(file, str(file)) + self._new_table)
            return [f"Added [course] to {file.name}."]
        if own := file or next(home.glob("*.toml"), None):
            return [f"Kept {own.name} as it is."]
        name, game = one_line(home.name), name_of_most((home / BOTS).glob("*"))
        text = _USUAL_RULES.format(name=toml_value(name), game=toml_value(game))
        write_whole(home / TOURNAMENT, text + self._new_table)
        return []


def _folder(key: str, path: Path, into: Path) -> str:
    if not path.exists():
        raise InputError(f"--{key}: {path} does not exist.")
    if into.resolve().is_relative_to(path.resolve()):
        raise InputError(f"--{key}: {path} holds {into}. Give it a folder of its own.")
    return str(path.resolve())


def _is_usual(text: str) -> bool:
    return re.sub(r"(?m)^(name|game) = .*", r"\1 = {\1}", text) == _USUAL_RULES


def _differing_keys(first: TournamentFile, second: TournamentFile) -> list[str]:
    return [key for key, value in first if key != "entries" and value != getattr(second, key)]
