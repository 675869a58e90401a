from referee.cli.options import BotName, Reason, ResultsFolder
from referee.tournament.rulings.make_ruling import rule_on
from referee.views.terminal.console import console_for
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.rulings import print_effect


def admit(results: ResultsFolder, bot: BotName, reason: Reason = "") -> None:
    """Let a late entry join a round robin or a grading. Every game stands."""
    with rule_on(results, "admit", TerminalReporter(), reason=reason, bot=bot) as effect:
        print_effect(effect, console_for())
