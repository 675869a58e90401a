import json
from typing import Annotated

from typer import Option

from referee.cli.options import AsJson, ResultsFolder
from referee.tournament import open_contest
from referee.views.exports.results_json import standings_json
from referee.views.terminal.console import console_for
from referee.views.terminal.report import print_standings
from referee.views.terminal.rulings import print_rulings


def standings(
    results: ResultsFolder,
    as_json: AsJson = False,
    why: Annotated[bool, Option("--why", help="Give the reason for every place.")] = False,
) -> None:
    """Print the standings now."""
    with open_contest(results) as contest:
        if as_json:
            rows = standings_json(contest)
            print(json.dumps({"finished": contest.format.finished, "standings": rows}, indent=1))
        else:
            print_standings(contest, console := console_for(), why)
            print_rulings(contest, console)
