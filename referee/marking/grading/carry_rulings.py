"""Carries a tournament's rulings over to its grades, which keep a link to it."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from referee.entries import Entry
from referee.errors import InputError
from referee.files.writing import write_whole
from referee.marking.grading.grades_csv import SHEET, disqualified_in
from referee.reporter import Reporter
from referee.text import quoted
from referee.tournament import Store
from referee.tournament.results.apply_rulings import Ruling
from referee.tournament.results.folders import existing_results

_LINK = "tournament.json"


class _Link(BaseModel, defer_build=True):
    paths: list[str]  # of the target: from the grades, and in full, since either may be moved
    disqualified: set[str] = set()  # as last seen


class GradedTournament:
    def __init__(self, grades: Path, target: Path | None, reporter: Reporter) -> None:
        """Without a target, it is the one that these grades were started from."""
        self._grades, self._reporter = grades, reporter
        self._link = _link_to(target, grades) if target else _read_link(grades)
        self._targets = [(grades / path).resolve() for path in self._link.paths]
        if not (target or self._results() or any(map(Path.exists, self._targets))):
            still = ", ".join(sorted(self._link.disqualified))
            command = quoted("referee", "grade", "TARGET", "--out", grades)
            reporter.tell(
                f"The tournament of these grades was not found, so its rulings cannot be read."
                f"{f' Still disqualified: {still}.' if still else ''} To name it: {command}"
            )

    def _results(self) -> Path | None:
        return next(filter(None, map(existing_results, self._targets)), None)

    def save_link(self) -> set[str]:
        """Returns the entries that are disqualified there."""
        if results := self._results():
            with Store(results) as store:
                self._link.disqualified = store.current().disqualified
        write_whole(self._grades / _LINK, json.dumps(self._link.model_dump(), default=sorted))
        return self._link.disqualified

    def carry_rulings(self) -> None:
        """Late entries, and replacements unless the grades have a later one of their own."""
        if not (results := self._results()):
            return
        with Store(results) as tournament, Store(self._grades, writing=True) as store:

            def carry(ruling: Ruling, bot: Entry) -> None:
                shutil.copytree(tournament.snapshot(bot), store.snapshot(bot), dirs_exist_ok=True)
                store.add_ruling(replace(ruling, kept=()), None if ruling.replacement else bot)

            graded = store.current().entries
            for ruling in tournament.rulings():
                if ruling.kind == "admit" and ruling.entry not in graded:
                    carry(ruling, next(e for e in tournament.entries if e.id == ruling.entry))
            own, graded = _latest_replacements(store), store.current().entries
            for entry, ruling in _latest_replacements(tournament).items():
                bot = ruling.replacement
                is_outdated = entry in own and own[entry].at > ruling.at
                if bot and entry in graded and not (is_outdated or bot.plays_like(graded[entry])):
                    carry(ruling, bot)
                    self._reporter.tell(
                        f"{entry} is graded with the bot that replaced it in {results.name}."
                    )


def _link_to(target: Path, grades: Path) -> _Link:
    paths = [str(target.resolve())]
    with suppress(ValueError):  # on Windows, they may be on different drives
        paths.insert(0, os.path.relpath(paths[0], grades.resolve()))
    return _Link(paths=paths)


def _read_link(grades: Path) -> _Link:
    try:
        return _Link.model_validate(json.loads((grades / _LINK).read_bytes()))
    except FileNotFoundError:  # the first release kept none
        link = _link_to(grades.resolve().with_suffix(".results"), grades)
        return _Link(paths=link.paths, disqualified=disqualified_in(grades / SHEET))
    except ValueError:
        command = quoted("referee", "grade", "TARGET", "--out", grades)
        raise InputError(f"{grades / _LINK} is damaged. To write it again: {command}") from None


def _latest_replacements(store: Store) -> dict[str, Ruling]:
    return {ruling.entry: ruling for ruling in store.rulings() if ruling.replacement}
