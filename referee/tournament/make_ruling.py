"""Makes a ruling: before, during or after a run."""

from dataclasses import replace
from pathlib import Path

from referee.entries.bot_file import EntryTable
from referee.entries.entry import Entry
from referee.entries.locate import Locator
from referee.entries.make_entries import make_entries
from referee.entries.programs import take_snapshot
from referee.entries.tools import require_tools
from referee.errors import InputError, suggest
from referee.text import one_line, quoted
from referee.tournament.contest import Contest
from referee.tournament.results.rulings import Ruling, RulingKind, pairings_to_keep
from referee.tournament.results.store import now

_LONGEST_REASON = 2000


def make_ruling(
    contest: Contest, kind: RulingKind, entry_name: str, reason: str, bot: str = ""
) -> None:
    """The contest's store must be open for writing. A run under way sees the ruling at once."""
    if contest.is_friendly:
        raise InputError(f"{contest.store.folder} holds friendly games, which take no rulings.")
    if len(reason) > _LONGEST_REASON:
        raise InputError(f"The reason is longer than the limit of {_LONGEST_REASON:,} characters.")
    if kind == "disqualify" and not reason.strip():
        raise InputError("--reason is empty. Say why: it is kept with the results, for an appeal.")
    entry = _entry_named(contest, entry_name)
    replacement = _replacement(contest, entry, bot) if kind == "replace" else None
    with contest.store.exclusive():
        contest.refresh()
        _refuse_if_idle(contest, kind, entry.id, replacement)
        reason = one_line(reason, _LONGEST_REASON)
        kept = pairings_to_keep(kind, entry.id, contest.format.pairings())
        contest.store.add_ruling(Ruling(kind, entry.id, reason, now(), replacement, kept))
    contest.refresh()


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
    found = Locator(contest.game, Path()).find(bot)
    if len(found) > 1:
        raise InputError(f"{bot} matches {len(found)} bots. Name one.")
    (new,) = make_entries([(found[0]._replace(by_pattern=False), EntryTable(bot=bot))])
    if new.program.problem:
        raise InputError(f"{bot} cannot take the place of {entry.id}: {new.program.problem}")
    require_tools([new])
    options = new.options | entry.listed_options | found[0].options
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
