import json

import typer

from referee.cli.options import AsJson
from referee.cli.status import CHECK_FAILED
from referee.execution.machine import examine_machine
from referee.execution.protections.gaps import held_despite
from referee.views.terminal.console import console_for
from referee.views.terminal.machine import print_doctor


def doctor(as_json: AsJson = False) -> None:
    """Try what this machine can run and enforce."""
    report = examine_machine()
    if as_json:
        found = {"runtimes": report.runtimes, "gaps": report.gaps}
        print(json.dumps({"protections": held_despite(report.gaps), **found}, indent=1))
    else:
        print_doctor(report, console_for())
    if not report.is_sound:
        raise typer.Exit(CHECK_FAILED)
