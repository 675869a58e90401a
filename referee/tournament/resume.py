"""Opens a results folder for a run: a new one, or one that the same plan left unfinished."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from referee.errors import InputError
from referee.text import quoted
from referee.tournament.folders import LOCK, is_results, set_aside
from referee.tournament.settings import Entry, Plan, Settings
from referee.tournament.store import Store

_MOST_CHANGES_SHOWN = 10


@contextmanager
def open_for_run(
    folder: Path, plan: Plan | None, fresh: bool, tell: Callable[[str], None]
) -> Iterator[Store]:
    """Holds the folder's lock. Without a plan, it goes on with what is stored."""
    if folder.exists() and not _is_usable(folder):
        raise InputError(f"{folder} exists, and holds no results. Choose another --out.")
    if fresh and is_results(folder):
        _locked(folder).release()
        had_rulings = has_rulings(folder)
        tell(f"The old results are now in {set_aside(folder)}")
        if had_rulings:
            tell("Their rulings stay with them, and do not apply to this run.")
    lock = _locked(folder)
    try:
        if plan and not is_results(folder):
            Store.create(folder, plan)
        elif plan:
            _update_if_never_run(folder, plan)
        with Store(folder, writing=True) as store:
            if plan:
                refuse_changes(store, plan)
                if store.settings != plan.settings:  # only in what the ladder's rungs are worth
                    store.amend(plan.settings)
            yield store
    finally:
        lock.release()


def is_running(folder: Path) -> bool:
    try:
        with FileLock(folder / LOCK, timeout=0):
            return False
    except Timeout:
        return True


def has_rulings(folder: Path) -> bool:
    with suppress(InputError), Store(folder) as store:  # --fresh is the way out of damage too
        return bool(store.rulings())
    return False


def _update_if_never_run(folder: Path, plan: Plan) -> None:
    """A ruling made before the first run fixes nothing else."""
    with Store(folder) as store:
        rulings, has_begun = store.rulings(), store.has_begun
    if not has_begun:
        entries = {entry.id: entry for entry in plan.entries}
        for index, ruling in enumerate(rulings):
            if ruling.replacement and ruling.entry in entries:
                bot = entries[ruling.entry].with_bot_of(ruling.replacement)
                rulings[index] = replace(ruling, replacement=bot)
        Store.create(folder, plan, rulings)


def _is_usable(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    names = {path.name for path in folder.iterdir()}
    return is_results(folder) or LOCK in names or names <= {"snapshots", "logs"}


def _locked(folder: Path) -> BaseFileLock:
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is using {folder}. To see it: referee watch {quoted(folder)}"
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Use --out.") from None
    return lock


def refuse_changes(store: Store, plan: Plan) -> None:
    changes = [
        *_setting_changes(store.settings, plan.settings),
        *_entry_changes(store, plan.entries),
    ]
    if not changes:
        return
    if len(changes) > _MOST_CHANGES_SHOWN:
        changes[_MOST_CHANGES_SHOWN:] = [f"and {len(changes) - _MOST_CHANGES_SHOWN} more"]
    verb = store.settings.verb
    replacing = f"referee replace {quoted(store.folder)} ENTRY BOT"
    is_edited = any(" was edited (" in change for change in changes)
    lines = [
        f"The tournament has changed since {store.folder} was started:",
        *(f"  - {change}" for change in changes),
        "You can:",
        f"  - go on with it as it was started:  referee {verb} {quoted(store.folder)}",
        "  - start again, keeping the old results under another name:  add --fresh",
        *[f"  - let an edited bot play in place of its old self:  {replacing}"] * is_edited,
        "  - undo the change, and run this command again",
    ]
    raise InputError("\n".join(lines))


def _setting_changes(old: Settings, new: Settings) -> Iterator[str]:
    before, after = (asdict(settings) | asdict(settings.limits) for settings in (old, new))
    for key in before:
        if key == "openings" and before[key] != after[key]:
            yield "the openings are different"
        elif key not in ("limits", "ladder") and before[key] != after[key]:
            yield f"{key} was {before[key]!r}, and is now {after[key]!r}"


def _entry_changes(store: Store, new: tuple[Entry, ...]) -> Iterator[str]:
    before, after = ({entry.id: entry for entry in entries} for entries in (store.entries, new))
    replacements = {(bot.id, bot.digest) for bot in store.every_bot()}
    yield from (f"{entry} was removed" for entry in before if entry not in after)
    for entry in new:
        if entry.id not in before:
            yield f"{entry.id} was added"
        elif entry.digest != before[entry.id].digest:
            if (entry.id, entry.digest) not in replacements:
                yield f"{entry.id} was edited ({entry.source})"
        else:
            for key in ("name", "options", "authors", "prize"):
                if getattr(entry, key) != getattr(before[entry.id], key):
                    yield f"{entry.id} has a new value for `{key}`"
    if set(before) == set(after) and list(before) != list(after):
        yield "the entries are in another order"
