"""The plan for grading: a tournament's entries and limits, with the benchmark bots to beat."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from referee.arena.record import Ending
from referee.course.workbench import open_workbench
from referee.entries.bot_file import EntryTable
from referee.entries.course_files import CourseFiles
from referee.entries.entry import Entry
from referee.entries.locate import Locator
from referee.entries.make_entries import make_entries
from referee.entries.toolchains import require_tools
from referee.errors import InputError
from referee.execution.batch import PROBE, play_all
from referee.execution.compile_built_ins import compile_built_ins
from referee.execution.pool import LocalPool
from referee.games import find_game
from referee.reporter import Reporter
from referee.text import counted
from referee.tournament.config.course_table import with_adapter
from referee.tournament.config.plan import Overrides, read_target
from referee.tournament.config.schema import RungTable
from referee.tournament.settings import GRADING, Benchmark, Plan


def plan_grading(target: Path, overrides: Overrides) -> Plan:
    table, file, plan = read_target(target, overrides, least_entries=1)
    settings, pairs = plan.settings, table.grade.pairs
    if 0 < len(settings.openings) < pairs - 1:
        raise InputError(
            f"{file}: there are {counted(len(settings.openings), 'opening')}, and grading needs "
            f"{pairs - 1}. Add some, or lower `pairs` under [grade]."
        )
    locator = Locator(find_game(settings.game), file.parent if file else target)
    taken = {entry.id.casefold() for entry in plan.entries}
    ids = (name for n in count(1) if (name := f"benchmark-{n}") not in taken)
    benchmarks, ladder = [], []
    for number, rung in enumerate([RungTable(bot="sample", share=1.0), *table.grade.ladder]):
        try:
            course = with_adapter(settings.course, rung.adapter, file or target)
            benchmarks.append(replace(_benchmark(rung, locator, course), id=next(ids)))
        except InputError as error:
            raise InputError(f"{file}, rung {number} of the ladder: {error}") from None
        ladder.append(Benchmark(benchmarks[-1].id, rung.share, rung.points))
    settings = replace(
        settings, format=GRADING, prizes=(), pairs=pairs, extra_pairs=0, benchmarks=tuple(ladder)
    )
    return Plan(settings, (*plan.entries, *benchmarks), plan.notes)


def try_ladder(plan: Plan, reporter: Reporter) -> None:
    """A benchmark bot that cannot move, say for a mistyped option, would give away its points."""
    benchmarks = plan.entries[-len(plan.settings.benchmarks) :]
    require_tools(benchmarks)
    with open_workbench(plan, reporter) as bench, LocalPool(1) as pool:
        compile_built_ins(pool, benchmarks, plan.settings.limits, reporter)
        records = play_all(pool, [bench.spec(bench.bot(bot), PROBE, ()) for bot in benchmarks[1:]])
    for number, record in enumerate(records, 1):
        if record.failed_unmoved(bench.game.colors[0]) and record.ending != Ending.RESIGNED:
            raise InputError(f"Rung {number} of the ladder cannot play. {record.detail}")


def _benchmark(rung: RungTable, locator: Locator, course: CourseFiles | None) -> Entry:
    listed = EntryTable(bot=rung.bot, name=rung.name, prize=False)
    (entry,) = make_entries([(locator.find_one(rung.bot)._replace(course=course), listed)])
    if entry.program.problem:
        raise InputError(f"{rung.bot} cannot start: {entry.program.problem}")
    return entry
