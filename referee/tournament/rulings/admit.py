"""`referee admit`: a late entry joins, where the others' games can stand."""

from dataclasses import replace
from pathlib import Path

from referee.entries import Entry, EntryTable, Locator, require_tools, take_snapshot
from referee.entries.make_entries import make_entries
from referee.errors import InputError
from referee.formats import round_robin
from referee.text import quoted
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.config.settings_file import CourseRules, read_rules
from referee.tournament.contest import Contest
from referee.tournament.results.apply_rulings import Ruling
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import now


def admit_entry(contest: Contest, target: Path, bot: str, reason: str) -> None:
    settings, store = contest.settings, contest.store
    if not settings.takes_late_entries:
        raise InputError(
            f"Only a round robin or a grading can take a late entry, and {store.folder} holds "
            "neither: its draw depends on who is in it. Add the bot, and run it with --fresh."
        )
    if not store.has_begun:
        raise InputError("No game has been played yet. Add the bot to the tournament, and run it.")
    entry = replace(_late_entry(contest, target, bot), is_late=True)
    require_tools([entry])
    with store.exclusive():
        contest.refresh()
        if entry.id.casefold() in map(str.casefold, contest.entries):
            raise InputError(
                f"There is an entry {entry.id} already. Rename this one, or to give it another "
                f"bot: {quoted('referee', 'replace', target, entry.id, bot)}"
            )
        if settings.league_format and len(contest.entries) >= round_robin.MAX_ENTRIES:
            raise InputError(f"The limit for a round robin is {round_robin.MAX_ENTRIES} entries.")
        take_snapshot(entry, store.snapshot(entry))
        store.add_ruling(Ruling("admit", entry.id, reason, now()), entry)
    contest.refresh()


def _late_entry(contest: Contest, target: Path, bot: str) -> Entry:
    """As the tournament file lists it, if it does, since that may give its authors or options."""
    found = Locator(contest.game, Path()).find_one(bot)
    rules = target if is_results(target) or contest.settings.course else None
    (found,) = (read_rules(rules) if rules else CourseRules(contest.settings)).over([found])
    (entry,) = make_entries([(found, EntryTable(bot=bot))])
    listed = () if is_results(target) else plan_tournament(target, Overrides()).entries
    same = (
        each
        for each in listed
        if each.source == entry.source and found.options.items() <= each.options.items()
    )
    return next((each for each in same if each.id not in contest.entries), entry)
