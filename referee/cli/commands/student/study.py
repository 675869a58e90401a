from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.cli.flags import Flags, with_flags
from referee.cli.status import CHECK_FAILED
from referee.entries.options import parse_options
from referee.practice.study import StudyError, StudyOptions, run_study
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MAX_SECONDS, MIN_MOVE_TIME
from referee.tournament.session import RunOptions
from referee.views.exports.study_report import summary, write_study
from referee.views.terminal.console import print_text
from referee.views.terminal.reporter import TerminalReporter


@with_flags("game rules jobs")
def study(
    bot: Annotated[str, Argument(metavar="BOT", help="It must obey the option `depth`.")],
    depth: Annotated[int, Option(metavar="D", min=1, max=59, help="The depth to beat.")] = 2,
    max_depth: Annotated[
        int | None, Option(metavar="N", max=60, help="The deepest to try, in place of D + 4.")
    ] = None,
    openings: Annotated[int, Option(metavar="N", min=1, max=500, help="How many.")] = 4,
    compare: Annotated[
        str | None,
        Option(metavar="OPTIONS", help="Also count nodes with these, like search=minimax."),
    ] = None,
    longest_move: Annotated[
        float,
        Option(
            metavar="S", min=MIN_MOVE_TIME, max=MAX_SECONDS, help="Give up on a move after this."
        ),
    ] = 60,
    *,
    flags: Flags,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="In place of NAME.study, for the report.")
    ] = None,
) -> None:
    """Play a bot against deeper versions of itself, and write a report."""
    compared = parse_options(compare) if compare else {}
    deepest = depth + 4 if max_depth is None else max_depth
    question = StudyOptions(depth, deepest, openings, longest_move, compared)
    options, reporter = flags.among(RunOptions, out=out), TerminalReporter()
    try:
        result, folder = run_study(bot, flags.among(Overrides), question, options, reporter)
    except StudyError as error:
        print_text(reporter.console, str(error), "red")
        raise Exit(CHECK_FAILED) from None
    report = write_study(result, folder, reporter)
    reporter.console.print(f"\n{summary(result)}")
    print_text(reporter.console, f"The report is {report}", "bold")
