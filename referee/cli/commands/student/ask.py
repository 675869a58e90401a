import json
from typing import Annotated

from typer import Exit, Option

from referee.cli.flags import Flags, with_flags
from referee.cli.options import AsJson, BotName
from referee.cli.status import CHECK_FAILED
from referee.practice.ask import ask_bot
from referee.tournament.config.plan import Overrides
from referee.tournament.series.plan import SeriesOptions
from referee.views.exports.answer_json import answer_json
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.student.answer import print_answer


@with_flags("opening position move_time bank carry_over limit game rules seed")
def ask(
    bot: BotName,
    *,
    flags: Flags,
    profile: Annotated[
        bool, Option("--profile", help="Show where a Python bot spends its time.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Get one move from a bot, with its time, search figures and output."""
    overrides = flags.among(Overrides)
    series = flags.among(SeriesOptions)
    reporter = TerminalReporter(errors=as_json)
    answer = ask_bot(bot, series, overrides, profile, reporter)
    if as_json:
        print(json.dumps(answer_json(answer)))
    else:
        print_answer(answer, reporter.console)
    raise Exit(0 if answer.game.move else CHECK_FAILED)
