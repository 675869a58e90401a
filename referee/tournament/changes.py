"""How a tournament file and its bots differ from the results that were started from them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from referee.entries.bot_file import BOT_FILE
from referee.entries.entry import Entry
from referee.entries.kits import kit_files_in
from referee.entries.programs import describe
from referee.entries.snapshots import digest_of, list_files
from referee.errors import InputError
from referee.text import quoted
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import Store
from referee.tournament.settings import Plan, Settings

_MOST_CHANGES_SHOWN = 10
_LABELS_OF_SETTINGS = ("name", "prizes")
_LABELS_OF_ENTRIES = ("name", "authors", "prize")


class Change(NamedTuple):
    text: str
    is_label: bool = False  # it alters no game
    is_edit: bool = False


def changes_in(store: Store, plan: Plan) -> list[Change]:
    return [*_setting_changes(store.settings, plan.settings), *_entry_changes(store, plan.entries)]


def listing(changes: list[Change]) -> list[str]:
    more = len(changes) - _MOST_CHANGES_SHOWN
    shown = [change.text for change in changes[:_MOST_CHANGES_SHOWN]]
    return [f"  - {text}" for text in [*shown, *([f"and {more} more"] if more > 0 else [])]]


def refuse_changes(store: Store, plan: Plan) -> None:
    if not (changes := changes_in(store, plan)):
        return
    folder, verb = quoted(store.folder), store.settings.verb
    ways = []
    if any(change.is_label for change in changes):
        ways.append(f"take over the new names, authors and prizes:  referee amend {folder} TARGET")
    if any(change.is_edit for change in changes):
        ways.append(f"let the edited bot play its games again:  referee replace {folder} ENTRY BOT")
    ways += [
        f"go on with it as it was started:  referee {verb} {folder}",
        "start again, keeping the old results under another name:  add --fresh",
        "undo the change, and run this command again",
    ]
    lines = [f"The tournament has changed since {store.folder} was started:", *listing(changes)]
    lines += ["You can:", *(f"  - {way}" for way in ways)]
    raise InputError("\n".join(lines))


def refuse_unamended(store: Store, target: Path) -> None:
    """Someone who names the tournament, not its results, means its prizes and authors of today."""
    if is_results(target) or not target.exists():
        return
    changes = changes_in(store, plan_tournament(target, Overrides()))
    if labels := [change for change in changes if change.is_label]:
        lines = [
            f"{target} has changed since it was run:",
            *listing(labels),
            f"To take that over, with no game played:  referee amend {quoted(target)}",
            f"To go by what was run, give {quoted(store.folder)} in place of {quoted(target)}",
        ]
        raise InputError("\n".join(lines))


def amend(store: Store, plan: Plan) -> list[Change]:
    """Take over what alters no game, and return those changes."""
    if store.settings.benchmarks:  # grading has no prizes
        plan = replace(plan, settings=replace(plan.settings, prizes=()))
    changes = [change for change in changes_in(store, plan) if change.is_label]
    listed = {entry.id: entry for entry in plan.entries}
    entries = [
        replace(old, **{key: getattr(listed.get(old.id, old), key) for key in _LABELS_OF_ENTRIES})
        for old in store.entries
    ]
    labels = {key: getattr(plan.settings, key) for key in _LABELS_OF_SETTINGS}
    store.amend(replace(store.settings, **labels), entries)
    return changes


def _setting_changes(old: Settings, new: Settings) -> Iterator[Change]:
    before, after = (asdict(settings) | asdict(settings.limits) for settings in (old, new))
    for key in before:
        if key == "openings" and before[key] != after[key]:
            yield Change("the openings are different")
        elif key not in ("limits", "benchmarks") and before[key] != after[key]:
            was, now = (_as_written(values[key]) for values in (before, after))
            yield Change(f"{key} was {was}, and is now {now}", key in _LABELS_OF_SETTINGS)


def _as_written(value: object) -> str:
    return f"[{', '.join(f'{n:g}' for n in value)}]" if isinstance(value, tuple) else repr(value)


def _entry_changes(store: Store, new: tuple[Entry, ...]) -> Iterator[Change]:
    before, after = ({entry.id: entry for entry in entries} for entries in (store.entries, new))
    current = store.current().entries
    yield from (Change(f"{entry} was removed") for entry in before if entry not in after)
    for entry in new:
        if entry.id not in before:
            yield Change(f"{entry.id} was added")
            continue
        old = before[entry.id]
        # After a replacement, its folder may hold either bot.
        same = [bot for bot in (old, current[entry.id]) if _has_same_code(store, bot, entry)]
        if not same:
            yield Change(f"{entry.id} was edited ({entry.source})", is_edit=True)
        elif not any(bot.options == entry.options for bot in same):
            yield Change(f"{entry.id} has a new value for `options`", is_edit=True)
        for key in _LABELS_OF_ENTRIES if not same or same[0] is old else ():
            if getattr(entry, key) != getattr(old, key):
                yield Change(f"{entry.id} has a new value for `{key}`", is_label=True)
    if set(before) == set(after) and list(before) != list(after):
        yield Change("the entries are in another order")


def _has_same_code(store: Store, stored: Entry, listed: Entry) -> bool:
    """Its bot.toml may differ, if it still starts the same program, and so may our own kit."""
    if stored.digest == listed.digest or stored.program != listed.program:
        return stored.digest == listed.digest
    with suppress(InputError):
        versions = list_files(store.snapshot(stored)), describe(listed.source).files
        ignored = dict.fromkeys((BOT_FILE, *kit_files_in(versions[1])), b"")
        old, new = (digest_of(files | ignored) for files in versions)
        return old == new
    return False
