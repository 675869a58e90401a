"""Carries a tournament's rulings over to its grades."""

import shutil
from dataclasses import replace
from pathlib import Path

from referee.tournament.results.rulings import Ruling
from referee.tournament.results.store import Store


def disqualified_in(results: Path) -> set[str]:
    with Store(results) as store:
        return store.current().disqualified


def carry_replacements(results: Path, grades: Path) -> list[str]:
    """Unless the grades have a later one of their own. Returns the entries whose bots changed."""
    with Store(results) as tournament, Store(grades, writing=True) as store:
        own = _latest_replacements(store)
        entries, changed = store.current().entries, []
        for entry, ruling in _latest_replacements(tournament).items():
            bot = ruling.replacement
            is_outdated = entry in own and own[entry].at > ruling.at
            if bot and entry in entries and not (is_outdated or bot.plays_like(entries[entry])):
                shutil.copytree(tournament.snapshot(bot), store.snapshot(bot), dirs_exist_ok=True)
                store.add_ruling(replace(ruling, kept=()))
                changed.append(entry)
    return changed


def _latest_replacements(store: Store) -> dict[str, Ruling]:
    return {ruling.entry: ruling for ruling in store.rulings() if ruling.replacement}
