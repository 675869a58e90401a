"""Plays a check: the games of `grade` against `sample`, and awkward positions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from referee.arena.record import GameRecord
from referee.arena.spec import BotSpec, GameSpec
from referee.course.checking.checkup import CheckGame, Checkup
from referee.course.checking.files import about_files
from referee.course.checking.second_look import look_again
from referee.course.grading.plan import SAMPLE_ID, grade_table
from referee.course.grading.scoring import BenchmarkGames, GradedGame, Marks
from referee.course.workbench import Workbench, open_practice
from referee.entries.entry import Entry
from referee.entries.make_entries import built_in_entry
from referee.execution.batch import PROBE, as_they_finish
from referee.execution.executor import Executor
from referee.formats.match import Fixture
from referee.reporter import OnProgress, Reporter
from referee.tournament.results.stored_game import StoredGame
from referee.tournament.settings import GRADING, Benchmark, Plan


def check_bots(
    plan: Plan, rules: Path | None, jobs: int | None, reporter: Reporter
) -> list[Checkup]:
    reporter.tell(*plan.notes)
    pairs = grade_table(rules).pairs
    plan = replace(plan, settings=replace(plan.settings, format=GRADING, pairs=pairs))
    with (
        open_practice(plan, jobs, reporter) as (bench, pool),
        reporter.counting("Checking", "games") as on_progress,
    ):
        checkups = _check(bench, plan.entries, pool, on_progress)
        look_again(bench, checkups, pool)
    return checkups


def _check(
    bench: Workbench, entries: Sequence[Entry], executor: Executor, on_progress: OnProgress
) -> list[Checkup]:
    """One short game comes first, so that a bot which cannot start is tried only once."""
    settings, sample = bench.settings, built_in_entry(bench.game, "sample")
    checkups = [
        Checkup(entry, settings.limits, [*about_files(entry, settings)]) for entry in entries
    ]
    games = [list(_games(bench, bench.bot(entry), bench.bot(sample))) for entry in entries]
    done, total = 0, sum(map(len, games))
    for stage in (slice(-1, None), slice(-1)):
        due = [
            (checkup, *game)
            for checkup, its_games in zip(checkups, games, strict=True)
            if not checkup.attempts or checkup.has_started
            for game in its_games[stage]
        ]
        total = done + len(due) if done else total
        records: dict[int, GameRecord] = {}
        for index, record in as_they_finish(executor, [spec for *_, spec in due]):
            records[index] = record
            on_progress(done := done + 1, total)
        for index, (checkup, title, color, spec) in reversed(list(enumerate(due))):
            checkup.attempts.insert(
                0, CheckGame(title, color, records[index], PROBE not in spec.bots)
            )
    for checkup in checkups:
        checkup.marks = _marks(checkup, sample)
    return checkups


def _marks(checkup: Checkup, sample: Entry) -> Marks:
    whole = [each for each in checkup.attempts if each.is_whole_game] or checkup.attempts
    games = [
        GradedGame(StoredGame(number + 1, _fixture(number), each.record), each.color)
        for number, each in enumerate(whole)
    ]
    return Marks(checkup.entry, [BenchmarkGames(sample, Benchmark(SAMPLE_ID, 1, 0), games)], False)


def _fixture(number: int) -> Fixture:
    return Fixture(SAMPLE_ID, number, "", "")


def _games(bench: Workbench, bot: BotSpec, sample: BotSpec) -> Iterator[tuple[str, str, GameSpec]]:
    settings, colors = bench.settings, bench.game.colors
    for number in range(2 * settings.pairs):
        fixture, color = _fixture(number), colors[number % 2]
        spec = bench.spec(*((sample, bot) if number % 2 else (bot, sample)), ())
        start, opening = settings.setup_of(fixture)
        drawn = replace(spec, start=start, opening=opening, seed=settings.seed_of(fixture))
        yield f"plays {color}", color, drawn
    if not settings.openings:
        yield "the first move", colors[0], bench.spec(bot, PROBE, ())
        return
    for line in bench.game.drills.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            title, _, moves = line.partition(": ")
            spec = bench.spec(bot, PROBE, bench.game.split(moves))
            yield title, colors[spec.bots.index(bot)], spec
