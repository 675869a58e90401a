"""Writes the bot folders and the tournament file, and leaves the instructor's changes alone."""

import hashlib
import os
import re
import shutil
import unicodedata
from datetime import datetime
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from referee.course.importing.authors.people import UNNAMED, identifiers, public_name
from referee.course.importing.authors.roster import Roster, read_roster
from referee.course.importing.ledger import KeptRoster, Ledger, Written, losses
from referee.course.importing.repair import is_litter
from referee.course.importing.rewrite_bot_file import toml_value
from referee.course.importing.submission import ImportStatus, Submission
from referee.course.name_matching import name_key
from referee.entries.which_game import game_of_most
from referee.errors import InputError
from referee.files.writing import set_aside, write_whole
from referee.text import one_line
from referee.tournament.results.folders import tournament_file_in

BOTS, ASIDE = "bots", "aside"
LEDGER, TOURNAMENT, REPORT = ".import.json", "tournament.toml", "import-report.txt"
_TOURNAMENT_TEXT = """\
# Yours to change: `referee import` never writes this file again.
name = {name}
game = {game}
entries = ["bots/*"]

prizes = [15, 10, 5]  # points for each author of the three best entries
seed = 0              # fixes the draw; announce it before the contest

[limits]
move_time = 1.0  # seconds
"""


class Destination:
    def __init__(self, folder: Path) -> None:
        self.folder, self.changes = folder, list[str]()
        ledger = folder / LEDGER
        if ledger.exists():
            try:
                self._ledger = Ledger.model_validate_json(ledger.read_bytes())
            except ValidationError:
                raise InputError(
                    f"{ledger} is damaged, so your repairs cannot be told from the students' "
                    "files. Import into a new folder."
                ) from None
        elif folder.exists() and not all(is_litter(item.name) for item in folder.iterdir()):
            raise InputError(
                f"{folder} has other files in it. Give --into a new or empty folder, or one that "
                "import made."
            )
        else:
            self._ledger = Ledger()
        self._entries = self._ledger.entries

    def roster(self, path: Path | None) -> Roster:
        """The one that is given, or else the last that was."""
        if not path:
            return self._ledger.roster.recall() if self._ledger.roster else Roster()
        roster = read_roster(path)
        self._ledger.roster = KeptRoster.of(roster, path)
        return roster

    def write(
        self, chosen: list[Submission], submissions: list[Submission], deadline: datetime | None
    ) -> None:
        is_again = bool(self._entries)
        self._save()
        (self.folder / BOTS).mkdir(exist_ok=True)
        self._name(chosen)
        try:
            for submission in chosen:
                self._place(submission, is_again, deadline)
            self._review_others(chosen, submissions)
        finally:
            self._save()
        if own := tournament_file_in(self.folder) or next(self.folder.glob("*.toml"), None):
            self.changes.append(f"Kept {own.name} as it is.")
        else:
            name = toml_value(one_line(self.folder.resolve().name))
            game = toml_value(game_of_most((self.folder / BOTS).glob("*")))
            text = _TOURNAMENT_TEXT.format(name=name, game=game)
            write_whole(self.folder / TOURNAMENT, text)

    def _save(self) -> None:
        write_whole(self.folder / LEDGER, self._ledger.model_dump_json(indent=1))

    def _name(self, chosen: list[Submission]) -> None:
        """An entry keeps the folder that it had, even once a roster gives it better names."""
        known = {key: name for name, written in self._entries.items() for key in written.keys}
        taken: set[str] = set()
        for by_name in (False, True):
            for submission in chosen:
                keys = _keys(submission)
                for key in (key for key in keys if key.startswith("name:") == by_name):
                    name = known.get(key)
                    is_free = name and name not in taken and not submission.entry
                    if (
                        name
                        and is_free
                        and not (by_name and _clash(keys, self._entries[name].keys))
                    ):
                        submission.entry = name
                        taken.add(name)
        taken.update(self._entries)
        numbers: dict[str, count[int]] = {}
        for submission in sorted((each for each in chosen if not each.entry), key=_keys):
            base = folder_name(submission)
            names = (f"{base}-{n}" if n > 1 else base for n in numbers.setdefault(base, count(1)))
            submission.entry = next(name for name in names if name not in taken)
            taken.add(submission.entry)

    def _place(self, submission: Submission, is_again: bool, deadline: datetime | None) -> None:
        assert submission.staged
        name, shown = submission.entry, f"{BOTS}/{submission.entry}"
        target, old = self.folder / shown, self._entries.get(name)
        old = None if old and old.is_withdrawn else old
        new = Written(
            keys=_keys(submission),
            digest=_digest(submission.staged),
            code=submission.digest,
            time=submission.time,
        )
        present = _digest(target) if os.path.lexists(target) else None
        if present == new.digest:
            pass
        elif present != (old.digest if old else None):
            change = f"Kept your changes to {shown}" if present else f"{shown} stays removed"
            if not old or old.digest != new.digest:
                change += f". What is now handed in differs, and is in {self._hold(submission)}"
            self.changes.append(f"{change}.")
            new.digest = old.digest if old else ""
        elif old and old.time and new.time and new.time < old.time <= (deadline or old.time):
            self.changes.append(f"Kept {shown}, which is later than what this source has.")
            return
        else:
            lost = losses(target, submission.authors) if present else ""
            if present:  # no change of the instructor's is in it
                target.rename(submission.staged.with_suffix(".old"))
            submission.staged.rename(target)
            self.changes += (
                [f"{'Updated' if present else 'Added'} {shown}.{lost}"] if is_again else []
            )
        self._entries[name] = new

    def _hold(self, submission: Submission) -> str:
        assert submission.staged
        target = self.folder / ASIDE / submission.entry
        if not (target.exists() and _digest(target) == _digest(submission.staged)):
            self._move_aside(submission.staged, submission.entry)
        return f"{ASIDE}/{submission.entry}"

    def _move_aside(self, folder: Path, name: str) -> None:
        target = self.folder / ASIDE / name
        target.parent.mkdir(exist_ok=True)
        if target.exists():
            set_aside(target)
        shutil.move(folder, target)

    def _review_others(self, chosen: list[Submission], submissions: list[Submission]) -> None:
        """Folders from an earlier import, for which this one has no entry."""
        placed = {submission.entry for submission in chosen}
        joined = {key: each for each in chosen for key in _keys(each)}
        late = {
            key: each
            for each in submissions
            if each.status is ImportStatus.LATE
            for key in _keys(each)
        }
        for name, old in self._entries.items():
            shown, why = f"{BOTS}/{name}", ""
            if name in placed or not (self.folder / shown).exists():
                continue
            for key in old.keys:
                if key in joined and not _clash(old.keys, _keys(joined[key]), key):
                    why = f"its author is now in {BOTS}/{joined[key].entry}"
                elif key in late and (late[key].time, late[key].digest) == (old.time, old.code):
                    why = "it is late"
            if not why:
                self.changes.append(f"Kept {shown}, from an earlier import.")
            elif old.is_withdrawn or _digest(self.folder / shown) != old.digest:
                self.changes.append(f"Kept your changes to {shown}, but {why}: it still plays.")
            else:
                lost = losses(self.folder / shown, [a for each in chosen for a in each.authors])
                self._move_aside(self.folder / shown, name)
                old.is_withdrawn = True
                self.changes.append(f"Moved {shown} to {ASIDE}/{name}, since {why}.{lost}")


def _keys(submission: Submission) -> list[str]:
    keys = [f"team:{name_key(submission.team)}"] if submission.team else []
    for author in submission.authors:
        known = identifiers(author)
        if author.id == author.site_id:
            known.pop("id", None)
        keys += [f"{kind}:{value}" for kind, value in known.items()]
        keys += [f"name:{name_key(author.name)}"] if author.name != UNNAMED else []
    return keys or [f"origin:{submission.origin}"]


def _clash(first: list[str], second: list[str], shared: str = "name:") -> bool:
    """Whether numbers show that a shared name is two people's."""
    for kind in ("site_id:", "id:") if shared.startswith("name:") else ():
        ours, theirs = ({key for key in keys if key.startswith(kind)} for keys in (first, second))
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    return False


def folder_name(submission: Submission) -> str:
    names = [author.name for author in submission.authors[:3] if author.name != UNNAMED]
    slugs = filter(None, map(_slug, names or [public_name(submission.team)]))
    return "+".join(slugs) or "entry"


def _slug(name: str) -> str:
    words = (name_key(word) for word in re.split(r"[\s_.,-]+", name))
    slug = unicodedata.normalize("NFC", "-".join(filter(None, words)).replace(" ", "-"))
    return slug.encode()[:48].decode(errors="ignore").strip("-")


def _digest(folder: Path) -> str:
    """Of everything that an instructor might change, hidden files too."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if not path.is_dir() and not {"__pycache__", ".DS_Store"} & set(path.parts):
            data = path.read_bytes() if path.is_file() else b""
            name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
    return digest.hexdigest()
