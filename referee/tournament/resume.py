"""Opens a results folder for a run: a new one, or one that the same plan left unfinished."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from referee.errors import InputError
from referee.files.names import LOCK
from referee.files.writing import make_private, set_aside
from referee.text import quoted
from referee.tournament.changed_since_start import settings_to_go_on
from referee.tournament.contest import Contest
from referee.tournament.results.checksums import Finding
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import Store
from referee.tournament.settings import Plan
from referee.tournament.verify import check_snapshots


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
            if plan and (settings := settings_to_go_on(store, plan)) != store.settings:
                store.amend(settings, store.entries)
            _refuse_changed_snapshots(store)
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
        old, new = store.settings.kind, plan.settings.kind
        if not (old.is_marked and new.is_marked and old.verb == new.verb):
            return
        # Writing an edited store again would give the edit a checksum.
        if store.has_begun or set(store.findings().values()) - {Finding.UNCHECKED}:
            return
        rulings = store.rulings()
    Store.create(folder, plan, rulings)


def _refuse_changed_snapshots(store: Store) -> None:
    """No game may be played by anything but the files that were entered."""
    problems = list(check_snapshots(store, store.current().playing()))
    if problems and not Contest(store).format.finished:
        advice = "Remove what was added and put back what was changed, then run this command again."
        raise InputError("\n".join([*problems, advice]))


def _is_usable(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    names = {path.name for path in folder.iterdir()}
    return is_results(folder) or LOCK in names or names <= {"snapshots", "logs"}


def _locked(folder: Path) -> BaseFileLock:
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        make_private(folder)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is using {folder}. To see it: referee watch {quoted(folder)}"
        ) from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Use --out.") from None
    return lock
