"""Makes a working bot in a new folder."""

from pathlib import Path
from typing import NamedTuple

import tomli_w

from referee.entries import BOT_FILE, CourseFiles, Files, content, lacking_tools
from referee.entries.languages import LANGUAGES
from referee.errors import InputError, suggest
from referee.files.writing import Drafts
from referee.games import DEFAULT_GAME, find_game
from referee.text import one_line
from referee.tournament.config.course_table import checked_course
from referee.tournament.config.settings_file import read_rules

_OTHER_NAMES = {other: name for name, each in LANGUAGES.items() for other in each.other_names}


class NewBot(NamedTuple):
    game: str
    to_edit: str
    notes: tuple[str, ...] = ()


def new_bot(folder: Path, language: str | None, game: str | None, rules: Path | None) -> NewBot:
    """From the course's handout if there is one, and otherwise from a kit."""
    settings = read_rules(rules, game).settings
    course, game = settings.course, settings.game
    if course and (course.adapter or (course.starter and not language)):
        if language:
            raise InputError("The course's handout decides the language. Drop --language.")
        _create_from_handout(folder, course, game)
        return NewBot(game, f"the handout's files in {folder}")
    language = _language_named(language or "python")
    to_edit = f"{LANGUAGES[language].function} in {_create_from_kit(folder, language, game)}"
    return NewBot(game, to_edit, tuple(filter(None, [lacking_tools(language)])))


def _language_named(text: str) -> str:
    language = _OTHER_NAMES.get(text.lower(), text.lower())
    if language not in LANGUAGES:
        raise InputError(
            f"There is no kit for {text!r}.{suggest(text, LANGUAGES)} "
            f"The kits are: {', '.join(LANGUAGES)}. "
            "Any other language can speak the protocol itself."
        )
    return language


def _create_from_handout(folder: Path, course: CourseFiles, game: str) -> None:
    if not course.starter:
        raise InputError("The course has an adapter and no `starter`. Begin from its handout.")
    files = checked_course(course).files_of(course.starter)
    files.pop(BOT_FILE, None)  # it is applied with the course
    _create(folder, files, game)


def _create_from_kit(folder: Path, language: str, game: str) -> Path:
    """Returns the file to edit."""
    starters = find_game(game).starters
    if not (starters / language).is_dir():
        offered = ", ".join(name for name in LANGUAGES if (starters / name).is_dir())
        raise InputError(
            f"There is no {language} kit for {game}; it has: {offered}. "
            "Any other language can speak the protocol itself."
        )
    files = Files((file.name, file) for file in (starters / language).iterdir() if file.is_file())
    _create(folder, files, game)
    return folder / LANGUAGES[language].usual_source


def _create(folder: Path, files: Files, game: str) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    keys = {"name": one_line(folder.resolve().name)} | (
        {} if game == DEFAULT_GAME else {"game": game}
    )
    authors = '# authors = [{ name = "Your Name", id = "123456", email = "you@example.edu" }]'
    with Drafts() as drafts:
        for path, file in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            drafts.add(folder / path, content(file))
        drafts.add(folder / BOT_FILE, f"{tomli_w.dumps(keys)}{authors}\n")
