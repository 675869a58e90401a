"""The five commands that change a contest after it has begun."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from referee.cli.options import BotName, EntryId, Reason, ResultsFolder
from referee.tournament.changed_since_start import listing
from referee.tournament.rulings.amend import amend_results
from referee.tournament.rulings.make_ruling import rule_on
from referee.views.terminal.console import console_for, print_text
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.rulings import print_effect


def disqualify(results: ResultsFolder, entry: EntryId, reason: Reason) -> None:
    """Take away an entry's place and prize, and supersede its games."""
    with rule_on(results, "disqualify", TerminalReporter(), entry, reason) as effect:
        print_effect(effect, console_for())


def reinstate(results: ResultsFolder, entry: EntryId, reason: Reason = "") -> None:
    """Undo a disqualification. The entry's games count again."""
    with rule_on(results, "reinstate", TerminalReporter(), entry, reason) as effect:
        print_effect(effect, console_for())


def replace(results: ResultsFolder, entry: EntryId, bot: BotName, reason: Reason = "") -> None:
    """Give an entry another bot, and supersede the old one's games."""
    with rule_on(results, "replace", TerminalReporter(), entry, reason, bot) as effect:
        print_effect(effect, console_for())


def admit(results: ResultsFolder, bot: BotName, reason: Reason = "") -> None:
    """Let a late entry join a round robin or a grading. Every game stands."""
    with rule_on(results, "admit", TerminalReporter(), reason=reason, bot=bot) as effect:
        print_effect(effect, console_for())


def amend(
    results: ResultsFolder,
    target: Annotated[
        Path | None,
        Argument(metavar="[TARGET]", help="The bots or tournament file, if DIR is not that."),
    ] = None,
) -> None:
    """Take over corrected names, authors and prizes."""
    folder, changes = amend_results(results, target, TerminalReporter())
    if changes:
        print_text(console_for(), "\n".join([f"Amended in {folder}:", *listing(changes)]))
    else:
        print("No name, author or prize has changed.")
