"""Finds a broken adapter before it costs a whole class its games."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.arena.record import Ending, GameRecord
from referee.arena.spec import GameSpec
from referee.entries.entry import Entry
from referee.entries.programs import take_snapshot
from referee.errors import InputError
from referee.execution.batch import PROBE, play_all
from referee.execution.executor import Executor
from referee.tournament.contest import private_paths
from referee.tournament.settings import Plan

_ANY_ENTRY = "Each"


def try_adapters(plan: Plan, executor: Executor) -> None:
    """It is the adapter's fault if different submissions all fail, and in the very same way."""
    users: dict[str, dict[str, Entry]] = {}
    for entry in plan.entries:
        if entry.course and entry.course.adapter and not entry.program.problem:
            users.setdefault(entry.course.adapter, {})[entry.digest] = entry
    for adapter, entries in users.items():
        if len(entries) > 1 and (failure := _common_failure(plan, entries.values(), executor)):
            raise InputError(
                f"Nothing was played, because the course's adapter, {adapter}, fails in the same "
                f"way with all {len(entries)} entries. No student is blamed.\n{failure.detail}"
            )


def _common_failure(plan: Plan, entries: Iterable[Entry], executor: Executor) -> GameRecord | None:
    """Nearly always, the first entry is the only one that has to be tried."""
    failure = None
    for entry in entries:
        record = _first_move(plan, entry, executor)
        has_failed = record.ending in (Ending.NO_START, Ending.CRASH)
        if not has_failed or (failure and failure.detail != record.detail):
            return None
        failure = record
    return failure


def _first_move(plan: Plan, entry: Entry, executor: Executor) -> GameRecord:
    settings = plan.settings
    with TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary).resolve()
        take_snapshot(entry, snapshot := folder / entry.snapshot_name)
        bots = entry.as_bot(snapshot, _ANY_ENTRY, settings.supplies), PROBE
        private = private_paths(folder, plan.entries)
        spec = GameSpec(
            settings.game, bots, folder / "builds", limits=settings.limits, private=private
        )
        return play_all(executor, [spec])[0]
