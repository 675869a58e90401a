from referee.cli.options import EntryId, Reason, ResultsFolder
from referee.tournament.rulings.make_ruling import rule_on
from referee.views.terminal.console import console_for
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.rulings import print_effect


def reinstate(results: ResultsFolder, entry: EntryId, reason: Reason = "") -> None:
    """Undo a disqualification. The entry's games count again."""
    with rule_on(results, "reinstate", TerminalReporter(), entry, reason) as effect:
        print_effect(effect, console_for())
