from referee.cli.options import EntryId, Reason, ResultsFolder
from referee.tournament.rulings.make_ruling import rule_on
from referee.views.terminal.console import console_for
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.rulings import print_effect


def disqualify(results: ResultsFolder, entry: EntryId, reason: Reason) -> None:
    """Take away an entry's place and prize, and supersede its games."""
    with rule_on(results, "disqualify", TerminalReporter(), entry, reason) as effect:
        print_effect(effect, console_for())
