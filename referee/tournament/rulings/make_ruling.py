"""Makes a ruling: before, during or after a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from referee.entries import Entry, EntryTable, Locator, is_snapshot, require_tools, take_snapshot
from referee.entries.make_entries import make_entries
from referee.errors import InputError, suggest
from referee.reporter import Reporter
from referee.text import one_line, quoted
from referee.tournament.config.course_table import checked_course
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.results.apply_rulings import Ruling, RulingKind, pairings_to_keep
from referee.tournament.results.folders import default_results, existing_results, find_results
from referee.tournament.results.store import Store, now
from referee.tournament.resume import is_running, open_for_run
from referee.tournament.rulings.admit import admit_entry

_LONGEST_REASON = 2000


class Effect(NamedTuple):
    """Of the contest's latest ruling."""

    contest: Contest
    superseded: int
    restored: int
    to_run: Path | None  # None if a run is under way


@contextmanager
def rule_on(
    target: Path,
    kind: RulingKind,
    reporter: Reporter,
    entry: str = "",
    reason: str = "",
    bot: str = "",
) -> Iterator[Effect]:
    folder = existing_results(target)
    if folder is None and kind != "admit":
        folder = default_results(target)
        with open_for_run(folder, plan_tournament(target, Overrides()), False, reporter.tell):
            reporter.tell(f"This tournament has not been run. Its rulings are kept in {folder}")
    with Store(folder or find_results(target), writing=True) as store:
        contest = Contest(store)
        before = set(contest.game_ids.values())
        if kind == "admit":
            admit_entry(contest, target, bot, _checked(reason))
        else:
            make_ruling(contest, kind, entry, reason, bot)
        after = set(contest.game_ids.values())
        to_run = None if is_running(store.folder) else store.folder if store.has_begun else target
        yield Effect(contest, len(before - after), len(after - before), to_run)


def make_ruling(
    contest: Contest, kind: RulingKind, entry_name: str, reason: str, bot: str = ""
) -> None:
    """The contest's store must be open for writing. A run under way sees the ruling at once."""
    if not contest.format.is_marked:
        raise InputError(f"{contest.store.folder} holds friendly games, which take no rulings.")
    reason = _checked(reason)
    if kind == "disqualify" and not reason.strip():
        raise InputError("--reason is empty. Say why: it is kept with the results, for an appeal.")
    entry = _entry_named(contest, entry_name)
    replacement = _replacement(contest, entry, bot) if kind == "replace" else None
    with contest.store.exclusive():
        contest.refresh()
        _refuse_if_idle(contest, kind, entry.id, replacement)
        kept = pairings_to_keep(kind, entry.id, contest.format.pairings())
        contest.store.add_ruling(Ruling(kind, entry.id, reason, now(), replacement, kept))
    contest.refresh()


def _checked(reason: str) -> str:
    if len(reason) > _LONGEST_REASON:
        raise InputError(f"The reason is longer than the limit of {_LONGEST_REASON:,} characters.")
    return one_line(reason, _LONGEST_REASON)


def _entry_named(contest: Contest, text: str) -> Entry:
    """By its id alone, since a student chooses the name, and may choose another's."""
    if entry := contest.entries.get(one_line(text)):
        return entry
    wanted = one_line(text).casefold()
    meant = [
        entry.id
        for entry in contest.entries.values()
        if Path(wanted).stem == entry.id.casefold()
        or wanted in (name.casefold() for name in (entry.name, *contest.authors(entry.id)))
    ]
    hint = f" Did you mean {' or '.join(meant[:5])}?" if meant else suggest(text, contest.entries)
    listing = quoted("referee", "export", contest.store.folder, "--to", "csv")
    raise InputError(f"No entry has the id {text!r}.{hint} To list the ids: {listing}")


def _replacement(contest: Contest, entry: Entry, bot: str) -> Entry:
    found = Locator(contest.game, Path()).find_one(bot)
    if entry.course and not is_snapshot(found.path):
        found = found._replace(course=checked_course(entry.course))
    (new,) = make_entries([(found, EntryTable(bot=bot))])
    if new.program.problem:
        raise InputError(f"{bot} cannot take the place of {entry.id}: {new.program.problem}")
    require_tools([new])
    options = new.options | entry.listed_options | found.options
    new = entry.with_bot_of(replace(new, options=options, listed_options=entry.listed_options))
    if not any(new.snapshot_name == old.snapshot_name for old in contest.store.every_bot()):
        take_snapshot(new, contest.store.snapshot(new))
    return new


def _refuse_if_idle(contest: Contest, kind: RulingKind, entry_id: str, new: Entry | None) -> None:
    is_out = entry_id in contest.disqualified
    if kind == "disqualify" and is_out:
        raise InputError(f"{entry_id} is disqualified already.")
    if kind == "disqualify" and any(rung.entry == entry_id for rung in contest.settings.benchmarks):
        raise InputError(f"{entry_id} is a benchmark bot, and grading needs it.")
    if kind == "reinstate" and not is_out:
        raise InputError(f"{entry_id} is not disqualified.")
    if new and new.plays_like(contest.entries[entry_id]):
        raise InputError(f"That bot has the same files and options as {entry_id} has now.")
