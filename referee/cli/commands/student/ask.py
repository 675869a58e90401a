import json
from typing import Annotated

import typer

from referee.cli.options import (
    AsJson,
    Bank,
    BotName,
    CarryOver,
    GameName,
    Limit,
    MoveTime,
    Opening,
    Position,
    RulesFile,
    Seed,
)
from referee.cli.status import CHECK_FAILED
from referee.practice.ask import ask_bot
from referee.tournament.config.plan import Overrides
from referee.tournament.series.plan import SeriesOptions
from referee.views.exports.answer_json import answer_json
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.student.answer import print_answer


def ask(
    bot: BotName,
    opening: Opening = None,
    position: Position = None,
    profile: Annotated[
        bool, typer.Option("--profile", help="Show where a Python bot spends its time.")
    ] = False,
    move_time: MoveTime = None,
    bank: Bank = None,
    carry_over: CarryOver = False,
    limit: Limit = None,
    game: GameName = None,
    rules: RulesFile = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Get one move from a bot, with its time, search figures and output."""
    overrides = Overrides(
        game=game, seed=seed, move_time=move_time, bank=bank, carry_over=carry_over, limit=limit
    )
    series, reporter = (
        SeriesOptions(opening=opening, position=position),
        TerminalReporter(errors=as_json),
    )
    answer = ask_bot(bot, series, rules, overrides, profile, reporter)
    if as_json:
        print(json.dumps(answer_json(answer)))
    else:
        print_answer(answer, reporter.console)
    raise typer.Exit(0 if answer.game.move else CHECK_FAILED)
