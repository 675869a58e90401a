"""Puts a site in a folder, in place of an earlier one, and touches nothing else there."""

import re
from collections.abc import Iterable
from pathlib import Path

from referee.errors import InputError
from referee.files.writing import Drafts
from referee.tournament.results.folders import is_results

File = tuple[str, str]  # its path in the site, and its text

# A file belongs to a site if it has one of these names and starts with the mark. To recognise
# the sites of earlier releases, keep the mark as it is and only add to the names.
_MARK = "Written by referee export, and replaced by the next one."
_NAMES = re.compile(
    r"index\.html|site\.css|replay\.(html|js)|entries/\d+(-\d+)?\.html|games/\d+\.js"
)
_FOLDERS = ("entries", "games")


def replace_site(folder: Path, files: Iterable[File]) -> None:
    outdated = set(_earlier_site(folder))
    folder.mkdir(parents=True, exist_ok=True)
    with Drafts() as drafts:
        for name, text in files:
            assert _NAMES.fullmatch(name), f"the next export would leave {name} behind"
            (folder / name).parent.mkdir(exist_ok=True)
            drafts.add(folder / name, _first_line(name) + text)
            outdated.discard(folder / name)
    for file in outdated:
        file.unlink()


def _first_line(name: str) -> str:
    return f"<!-- {_MARK} -->\n" if name.endswith(".html") else f"/* {_MARK} */\n"


def _earlier_site(folder: Path) -> list[Path]:
    if is_results(folder):
        raise InputError(
            f"{folder} holds results, which are not for the class to see. "
            "Give --out a folder of its own."
        )
    folders = [path for path in (folder, *(folder / name for name in _FOLDERS)) if path.exists()]
    if file := next((path for path in folders if not path.is_dir()), None):
        raise InputError(f"{file} is a file, and the site needs a folder. Choose another --out.")
    paths = [path for parent in folders for path in sorted(parent.iterdir())]
    files = [path for path in paths if _NAMES.fullmatch(path.relative_to(folder).as_posix())]
    if foreign := next((file for file in files if not _is_marked(file)), None):
        raise InputError(
            f"{foreign} is not from an earlier export, and is in the site's way. "
            "Move it, or choose another --out."
        )
    return files


def _is_marked(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MARK.encode() in file.readline(200)
