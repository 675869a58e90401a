"""The course that imported entries will play under: from the flags, or the folder's own file."""

import os
from pathlib import Path

from referee.course.importing.request import ImportRequest
from referee.course.importing.rewrite_bot_file import toml_value
from referee.entries.course_files import CourseFiles
from referee.errors import InputError
from referee.files.reading import read_table
from referee.text import printable
from referee.tournament.config.course_table import checked_course, course_of
from referee.tournament.config.schema import TournamentFile
from referee.tournament.results.folders import tournament_file_in


class ImportedCourse:
    def __init__(self, request: ImportRequest) -> None:
        self.notes: list[str] = []
        self.new_table = ""  # for the end of the tournament file
        flags = {"starter": request.starter, "adapter": request.adapter}
        given = {key: _folder(key, path, request.into) for key, path in flags.items() if path}
        self.files = checked_course(CourseFiles(**given)) if given else None
        home = request.into.resolve()
        lines = [f"{key} = {toml_value(_relative(path, home))}" for key, path in given.items()]
        file = tournament_file_in(request.into) if request.into.is_dir() else None
        try:
            table = read_table(file, TournamentFile, str(file)) if file else TournamentFile()
            own = course_of(table.course, file) if file else None
        except InputError as error:
            if given:
                raise
            self.notes.append(f"The entries were looked at without their course. {error}")
            return
        if "course" not in table.model_fields_set:
            self.new_table = "\n".join(["\n[course]", *lines, ""]) if given else ""
        elif any(getattr(own, key, "") != path for key, path in given.items()):
            raise InputError(
                f"{file} has another [course] already, and import does not change it. "
                f"Write this there, or leave the flag out: {printable(', '.join(lines))}"
            )
        else:
            self.files = own

    @property
    def suffixes(self) -> set[str]:
        return self.files.suffixes if self.files else set()


def _folder(key: str, path: Path, into: Path) -> str:
    if not path.exists():
        raise InputError(f"--{key}: {path} does not exist.")
    if into.resolve().is_relative_to(path.resolve()):
        raise InputError(f"--{key}: {path} holds {into}. Give it a folder of its own.")
    return str(path.resolve())


def _relative(path: str, home: Path) -> str:
    is_near = Path(path).parts[:2] == home.parts[:2]  # on Windows, also on one drive
    return Path(os.path.relpath(path, home) if is_near else path).as_posix()
