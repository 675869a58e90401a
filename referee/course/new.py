"""Makes a working bot in a new folder."""

import json
import shutil
from pathlib import Path

from referee.errors import InputError, suggest
from referee.games import find_game
from referee.text import one_line
from referee.tournament.kits import KITS, KITS_FOLDER
from referee.tournament.programs import MANIFEST

_OTHER_NAMES = {"py": "python", "js": "javascript", "node": "javascript"}


def language_named(text: str) -> str:
    language = _OTHER_NAMES.get(text.lower(), text.lower())
    if language not in KITS:
        raise InputError(
            f"There is no kit for {text!r}.{suggest(text, KITS)} The kits are: {', '.join(KITS)}. "
            "Any other language can speak the protocol itself."
        )
    return language


def create_bot(folder: Path, language: str, game: str) -> Path:
    """Returns the file to edit."""
    find_game(game)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    for file in (KITS_FOLDER / language).iterdir():
        if file.is_file():
            shutil.copyfile(file, folder / file.name)
    name = json.dumps(one_line(folder.resolve().name), ensure_ascii=False)
    authors = '# authors = [{ name = "Your Name", id = "123456" }]'
    (folder / MANIFEST).write_text(f"name = {name}\n{authors}\n", encoding="utf-8")
    return folder / KITS[language].usual_source
