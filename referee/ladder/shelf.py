"""Unpacks the versions that are in use, and clears away the others."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from referee.course.workbench import Workbench
from referee.entries.bot_file import EntryTable
from referee.entries.entry import Entry
from referee.entries.locate import Located
from referee.entries.make_entries import built_in_entry, make_entries
from referee.entries.snapshots import Files, write_snapshot
from referee.ladder.ladder import Ladder
from referee.ladder.teams import Version
from referee.ladder.uploads import unzipped
from referee.tournament.settings import Plan, Settings

_FOLDER = "work"


class Shelf:
    def __init__(self, ladder: Ladder, settings: Settings) -> None:
        """It starts empty, so a changed handout or adapter applies from the next start."""
        self._ladder = ladder
        self._folder = ladder.store.folder.resolve() / _FOLDER
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir()
        plan = Plan(settings, tuple(ladder.house.values()))
        self.bench = Workbench(plan, self._folder, hidden=self._folder.parent)
        self._lock = Lock()
        self._entries: dict[Version, Entry] = {}
        self._users: Counter[Version] = Counter()
        for entry in (built_in_entry(self.bench.game, "sample"), *ladder.house.values()):
            self.bench.bot(entry)  # now, before threads could take the same snapshot at once

    @contextmanager
    def borrow(self, version: Version) -> Iterator[Entry]:
        with self._lock:
            entry = self._ladder.house.get(version.team) or self._unpack(version)
            self._users[version] += 1
        try:
            yield entry
        finally:
            with self._lock:
                self._users[version] -= 1

    def tidy(self) -> None:
        with self._lock:
            for version in [
                v for v in self._entries if v.team.playing is not v and not self._users[v]
            ]:
                entry = self._entries.pop(version)
                built = self._folder / "builds" / entry.snapshot_name
                for folder in (entry.source, self._folder / entry.snapshot_name, built):
                    shutil.rmtree(folder, ignore_errors=True)
                for leftover in built.parent.glob(f"{built.name}.*"):
                    leftover.unlink()

    def _unpack(self, version: Version) -> Entry:
        if version not in self._entries:
            source = self._folder / f"v{version.id}"
            write_snapshot(Files(unzipped(self._ladder.store.upload(version))), source)
            bot = Located(source, {}, course=self._ladder.settings.course)
            (entry,) = make_entries([(bot, EntryTable(bot=".", name=version.title))])
            self.bench.bot(entry)
            self._entries[version] = entry
        return self._entries[version]
