from referee.cli.options import BotName, EntryId, Reason, ResultsFolder
from referee.tournament.rulings.make_ruling import rule_on
from referee.views.terminal.console import console_for
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.rulings import print_effect


def replace(
    results: ResultsFolder,
    entry: EntryId,
    bot: BotName,
    reason: Reason = "",
) -> None:
    """Give an entry another bot, and supersede the old one's games."""
    with rule_on(results, "replace", TerminalReporter(), entry, reason, bot) as effect:
        print_effect(effect, console_for())
