"""The plan for grading: a tournament's entries and limits, with the benchmark bots to beat."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from referee.arena import Ending
from referee.entries import (
    BOT_FILE,
    CourseFiles,
    Entry,
    EntryTable,
    Locator,
    built_ins,
    describe,
    require_tools,
)
from referee.entries.game_files import choose_game, path_of_game, was_given
from referee.entries.languages import BOT_SUFFIXES, LANGUAGES
from referee.entries.make_entries import make_entries
from referee.errors import InputError
from referee.execution import LocalPool, ask, carry_out
from referee.execution.compile_built_ins import compile_built_ins
from referee.files.reading import read_table
from referee.formats import GRADING
from referee.games import DEFAULT_GAME, AnyGame, find_game
from referee.reporter import Reporter
from referee.text import counted, quoted
from referee.tournament import Benchmark, Plan
from referee.tournament.config.course_table import with_adapter
from referee.tournament.config.plan import Overrides, listed_in, plan_trial, read_target
from referee.tournament.config.schema import RungTable, TournamentFile
from referee.tournament.config.settings_file import CourseRules, suited_to
from referee.tournament.results.folders import is_results, tournament_file_in
from referee.tournament.workbench import open_workbench

SAMPLE_ID = "benchmark-1"


def share_against_sample(game: AnyGame) -> float:
    """Of the points, to pass. With luck, even a perfect bot loses some games."""
    return 0.55 if game.has_luck else 1.0


def is_one_bot(target: Path, game: str | None) -> bool:
    """Any other folder holds a class, and any other file is a tournament's."""
    if target.is_file():
        return target.suffix.lower() in BOT_SUFFIXES
    if not target.is_dir():
        name = str(target).partition(":")[0]  # before its options
        return name in built_ins(choose_game(game or DEFAULT_GAME)) or os.path.lexists(name)
    if is_results(target) or tournament_file_in(target):
        return False
    has_usual_name = any((target / each.usual_source).is_file() for each in LANGUAGES.values())
    return (target / BOT_FILE).exists() or (has_usual_name and not describe(target).program.problem)


def plan_grading(target: Path, overrides: Overrides) -> Plan:
    if target.is_dir() and (file := tournament_file_in(target)):  # which may be one student's
        game = path_of_game(read_table(file, TournamentFile, str(file)).game, file)
        if game and not was_given(game) and not is_results(game.parent):
            raise InputError(
                f"{file} names a game, {game}, whose code would run unconfined. "
                f"If that is yours, name the file: {quoted('referee', 'grade', file)}"
            )
    return _with_benchmarks(*read_target(target, overrides, least_entries=1), target)


def plan_grading_one(bot: Path, overrides: Overrides) -> tuple[CourseRules, Plan]:
    if listed_in([str(bot)]):
        raise InputError(f"{bot} is a tournament file, and --rules and --gradescope take one bot.")
    if overrides.rules and is_results(overrides.rules):
        raise InputError(f"{overrides.rules} holds results. Give --rules the tournament file.")
    rules, plan = plan_trial([str(bot)], overrides)
    if len(plan.entries) > 1:
        raise InputError(f"{bot} matches {len(plan.entries)} bots. Name one, or give their folder.")
    return rules, _with_benchmarks(rules, plan, Path())


def _with_benchmarks(rules: CourseRules, plan: Plan, target: Path) -> Plan:
    table, file = rules.table.grade, rules.file
    settings, pairs = plan.settings, table.pairs
    has_book = find_game(settings.game).book or isinstance(rules.table.openings, str)
    if has_book and 0 < (known := len(settings.openings.book)) < pairs - 1:
        raise InputError(
            f"{file}: there are {counted(known, 'opening')}, and grading needs "
            f"{pairs - 1}. Add some, or lower `pairs` under [grade]."
        )
    locator = Locator(find_game(settings.game), file.parent if file else target)
    taken = {entry.id.casefold() for entry in plan.entries}
    ids = (name for n in count(1) if (name := f"benchmark-{n}") not in taken)
    benchmarks, marks = [], []
    share = share_against_sample(find_game(settings.game))
    for number, rung in enumerate([RungTable(bot="sample", share=share), *table.benchmarks]):
        try:
            course = with_adapter(settings.course, rung.adapter, file or target)
            benchmarks.append(replace(_benchmark(rung, locator, course), id=next(ids)))
        except InputError as error:
            raise InputError(f"{file}, benchmark {number}: {error}") from None
        marks.append(Benchmark(benchmarks[-1].id, rung.share, rung.points))
    settings = replace(
        settings, format=GRADING, prizes=(), pairs=pairs, extra_pairs=0, benchmarks=tuple(marks)
    )
    settings = suited_to(settings, (entry.course for entry in benchmarks))
    return Plan(settings, (*plan.entries, *benchmarks), plan.notes)


def try_benchmarks(plan: Plan, reporter: Reporter) -> None:
    """A benchmark bot that cannot move, say for a mistyped option, would give away its points."""
    benchmarks = plan.entries[-len(plan.settings.benchmarks) :]
    require_tools(benchmarks)
    with open_workbench(plan, reporter) as bench, LocalPool(1) as pool:
        compile_built_ins(pool, benchmarks, plan.settings.limits, reporter)
        answers = carry_out(pool, ask([bench.question(bench.bot(bot)) for bot in benchmarks[1:]]))
    for number, answer in enumerate(answers, 1):
        if not answer.move and answer.fault != Ending.RESIGNED:
            raise InputError(f"Benchmark {number} cannot play. {answer.record.detail}")


def _benchmark(rung: RungTable, locator: Locator, course: CourseFiles | None) -> Entry:
    listed = EntryTable(bot=rung.bot, name=rung.name, prize=False)
    (entry,) = make_entries([(locator.find_one(rung.bot)._replace(course=course), listed)])
    if entry.program.problem:
        raise InputError(f"{rung.bot} cannot start: {entry.program.problem}")
    return entry
