"""`referee amend`: takes corrected names, authors and prizes over into stored results."""

from dataclasses import replace
from pathlib import Path

from referee.errors import InputError
from referee.reporter import Reporter
from referee.tournament.changed_since_start import (
    LABELS_OF_ENTRIES,
    LABELS_OF_SETTINGS,
    Change,
    changes_in,
)
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.results.folders import find_results, is_results
from referee.tournament.results.store import Store
from referee.tournament.resume import open_for_run
from referee.tournament.settings import Plan


def amend_results(
    results: Path, target: Path | None, reporter: Reporter
) -> tuple[Path, list[Change]]:
    """Returns the folder, and what changed in it."""
    if not target and is_results(results):
        raise InputError(f"Add the folder of bots or the tournament file after {results}.")
    plan = plan_tournament(target or results, Overrides())
    with open_for_run(find_results(results), None, False, reporter.tell) as store:
        return store.folder, _amend(store, plan)


def _amend(store: Store, plan: Plan) -> list[Change]:
    if store.settings.benchmarks:  # grading has no prizes
        plan = replace(plan, settings=replace(plan.settings, prizes=()))
    changes = [change for change in changes_in(store, plan) if change.is_label]
    listed = {entry.id: entry for entry in plan.entries}
    entries = [
        replace(old, **{key: getattr(listed.get(old.id, old), key) for key in LABELS_OF_ENTRIES})
        for old in store.entries
    ]
    labels = {key: getattr(plan.settings, key) for key in LABELS_OF_SETTINGS}
    store.amend(replace(store.settings, **labels), entries)
    return changes
