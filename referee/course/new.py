"""Makes a working bot in a new folder."""

import json
from pathlib import Path

from referee.entries.bot_file import BOT_FILE
from referee.entries.languages import LANGUAGES
from referee.errors import InputError, suggest
from referee.files.writing import Drafts
from referee.games import DEFAULT_GAME, find_game
from referee.text import one_line

_OTHER_NAMES = {"py": "python", "js": "javascript", "node": "javascript"}


def language_named(text: str) -> str:
    language = _OTHER_NAMES.get(text.lower(), text.lower())
    if language not in LANGUAGES:
        raise InputError(
            f"There is no kit for {text!r}.{suggest(text, LANGUAGES)} "
            f"The kits are: {', '.join(LANGUAGES)}. "
            "Any other language can speak the protocol itself."
        )
    return language


def create_bot(folder: Path, language: str, game: str) -> Path:
    """Returns the file to edit."""
    starters = find_game(game).starters
    if not (starters / language).is_dir():
        offered = ", ".join(name for name in LANGUAGES if (starters / name).is_dir())
        raise InputError(
            f"There is no {language} kit for {game}; it has: {offered}. "
            "Any other language can speak the protocol itself."
        )
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    name = json.dumps(one_line(folder.resolve().name), ensure_ascii=False)
    which = f"game = {json.dumps(game, ensure_ascii=False)}\n" if game != DEFAULT_GAME else ""
    authors = '# authors = [{ name = "Your Name", id = "123456" }]'
    with Drafts() as drafts:
        for file in filter(Path.is_file, (starters / language).iterdir()):
            drafts.add(folder / file.name, file.read_bytes())
        drafts.add(folder / BOT_FILE, f"name = {name}\n{which}{authors}\n")
    return folder / LANGUAGES[language].usual_source
