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
from referee.tournament.config.plan import Overrides, listed_in, plan_trial
from referee.views.account.commands import rules_in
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
    overrides = Overrides(game, None, seed, move_time, bank, carry_over)
    plan, reporter = plan_trial(bots, rules, overrides), TerminalReporter()
    rules = rules or listed_in(bots)
    checkups = check_bots(plan, rules, jobs, trust, reporter)
    given = rules_in(rules, game)
    if as_json:
        print(json.dumps(list(map(checkup_json, checkups))))
    elif len(checkups) == 1:
        print_checklist(checkups[0], plan.settings, given, reporter.console)
    else:
        print_check_table(checkups, plan.settings, given, reporter.console)
    if any(checkup.status is CheckStatus.FAILED for checkup in checkups):
        raise typer.Exit(CHECK_FAILED)
