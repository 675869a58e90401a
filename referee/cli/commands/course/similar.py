import json
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli.flags import Flags, with_flags
from referee.cli.options import AsJson, Target
from referee.files.writing import write_whole
from referee.submissions.similarity.compare import SimilarOptions, compare_entries
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MAX_SEED
from referee.views.terminal.console import print_text
from referee.views.terminal.reporter import TerminalReporter


@with_flags("game move_time jobs trust")
def similar(
    target: Target,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The report, in place of TARGET.similar.html.")
    ] = None,
    source_only: Annotated[
        bool, Option("--source-only", help="Compare the source, and run no bot.")
    ] = False,
    starter: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Code that you handed out, to discount. Repeatable."),
    ] = None,
    against: Annotated[
        list[Path] | None,
        Option(
            metavar="DIR", help="An earlier year's bots, to compare this class with. Repeatable."
        ),
    ] = None,
    top: Annotated[int, Option(metavar="N", min=1, max=500, help="How many pairs to show.")] = 15,
    positions: Annotated[
        int, Option(metavar="N", min=8, max=500, help="How many to ask each bot.")
    ] = 24,
    *,
    flags: Flags,
    seed: Annotated[
        int | None, Option(metavar="N", min=0, max=MAX_SEED, help="Fixes the positions.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank pairs of entries by alike source and moves. It advises, and never rules."""
    overrides, reporter = flags.among(Overrides, seed=seed), TerminalReporter()
    asked = 0 if source_only else positions
    options = SimilarOptions(out, starter or (), asked, top, flags.jobs, against or (), flags.trust)
    findings, report = compare_entries(target, overrides, options, reporter)

    # These load the extra, which is now known to be there.
    from referee.views.html.similarity import similarity_page
    from referee.views.similarity import findings_json
    from referee.views.terminal.instructor.similarity import print_ranking

    if as_json:
        print(json.dumps(findings_json(findings) | {"report": str(report)}))
    else:
        print_ranking(findings, reporter.console)
    write_whole(report, similarity_page(findings), private=True)
    if not as_json:
        print_text(reporter.console, f"The evidence is in {report}", "bold")
