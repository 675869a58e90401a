"""The commands that make rulings and corrections."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.reading import Results
from referee.errors import InputError
from referee.text import printable
from referee.tournament import changes
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.make_ruling import make_ruling
from referee.tournament.results.folders import (
    default_results,
    existing_results,
    find_results,
    is_results,
)
from referee.tournament.results.rulings import RulingKind
from referee.tournament.results.store import Store
from referee.tournament.resume import is_running, open_for_run
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.rulings import print_effect

EntryId = Annotated[
    str, typer.Argument(metavar="ENTRY", help="Its id: its file's or folder's name.")
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Stored with the ruling.")]


def disqualify(results: Results, entry: EntryId, reason: Reason) -> None:
    """Take away an entry's place and prize, and supersede its games."""
    _rule(results, "disqualify", entry, reason)


def reinstate(results: Results, entry: EntryId, reason: Reason = "") -> None:
    """Undo a disqualification. The entry's games count again."""
    _rule(results, "reinstate", entry, reason)


def replace(
    results: Results,
    entry: EntryId,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A file, a folder or a built-in.")],
    reason: Reason = "",
) -> None:
    """Give an entry another bot, and supersede the old one's games."""
    _rule(results, "replace", entry, reason, bot)


def amend(
    results: Results,
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[TARGET]", help="The bots or tournament file, if DIR is not that."),
    ] = None,
) -> None:
    """Take over corrected names, authors and prizes."""
    if not target and is_results(results):
        raise InputError(f"Add the folder of bots or the tournament file after {results}.")
    plan, console = plan_tournament(target or results, Overrides()), console_for()
    with open_for_run(find_results(results), None, False, tell) as store:
        if made := changes.amend(store, plan):
            lines = [f"Amended in {store.folder}:", *changes.listing(made)]
            console.print(printable("\n".join(lines)), soft_wrap=True)
        else:
            console.print("No name, author or prize has changed.")


def _rule(target: Path, kind: RulingKind, entry: str, reason: str, bot: str = "") -> None:
    folder = existing_results(target)
    if folder is None:
        folder = default_results(target)
        with open_for_run(folder, plan_tournament(target, Overrides()), False, tell):
            tell(f"This tournament has not been run. Its rulings are kept in {folder}")
    with Store(folder, writing=True) as store:
        contest = Contest(store)
        before = set(contest.game_ids.values())
        make_ruling(contest, kind, entry, reason, bot)
        to_run = folder if store.has_begun else target
        print_effect(contest, before, None if is_running(folder) else to_run, console_for())
