import json
from typing import Annotated

import typer

from referee.cli.options import (
    AsJson,
    Bank,
    CarryOver,
    GameName,
    Jobs,
    MoveTime,
    RulesFile,
    Seed,
    Trust,
)
from referee.cli.status import CHECK_FAILED
from referee.practice.checking.checkup import CheckStatus
from referee.practice.checking.run import check_bots
from referee.tournament.config.plan import Overrides
from referee.views.account.commands import given_by
from referee.views.exports.check_json import checkup_json
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.student.checklist import print_check_table, print_checklist


def check(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="One bot, many, or a tournament file.")
    ],
    game: GameName = None,
    rules: RulesFile = None,
    move_time: MoveTime = None,
    bank: Bank = None,
    carry_over: CarryOver = False,
    seed: Seed = None,
    jobs: Jobs = None,
    trust: Trust = False,
    as_json: AsJson = False,
) -> None:
    """Will it survive the contest, and what marks would it get?"""
    overrides = Overrides(
        game=game, seed=seed, move_time=move_time, bank=bank, carry_over=carry_over
    )
    reporter = TerminalReporter()
    checkups, settings, read = check_bots(bots, rules, overrides, jobs, trust, reporter)
    if as_json:
        print(json.dumps(list(map(checkup_json, checkups))))
    elif len(checkups) == 1:
        print_checklist(checkups[0], settings, given_by(read), reporter.console)
    else:
        print_check_table(checkups, settings, given_by(read), reporter.console)
    if any(checkup.status is CheckStatus.FAILED for checkup in checkups):
        raise typer.Exit(CHECK_FAILED)
