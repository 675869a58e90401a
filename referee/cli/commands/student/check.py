import json
from typing import Annotated

import typer

from referee.cli.options import AsJson, GameName, Jobs, RulesFile
from referee.cli.status import CHECK_FAILED
from referee.course.check import CheckStatus, check_bots
from referee.games import find_game
from referee.tournament.config.plan import listed_in, plan_trial
from referee.views.exports.check_json import checkup_json
from referee.views.terminal.course.checklist import print_check_table, print_checklist
from referee.views.terminal.reporter import TerminalReporter


def check(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="One bot, many, or a tournament file.")
    ],
    game: GameName = None,
    rules: RulesFile = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Will it survive the contest?"""
    plan, reporter = plan_trial(bots, rules, game), TerminalReporter()
    checkups = check_bots(plan, jobs, reporter)
    rules = rules or listed_in(bots)
    if as_json:
        print(json.dumps(list(map(checkup_json, checkups))))
    elif len(checkups) == 1:
        print_checklist(checkups[0], plan.settings, rules, reporter.console)
    else:
        print_check_table(checkups, find_game(plan.settings.game), rules, reporter.console)
    if any(checkup.status is CheckStatus.FAILED for checkup in checkups):
        raise typer.Exit(CHECK_FAILED)
