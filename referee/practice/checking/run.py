"""Plays a check: the games of `grade` against `sample`, and awkward positions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from referee.arena import NOBODY, BotSpec, GameRecord, GameSpec
from referee.entries import Entry
from referee.entries.make_entries import built_in_entry
from referee.execution import Games, Trial, carry_out
from referee.formats import GRADING, Fixture
from referee.games.luck import new_secret
from referee.games.openings import Setup
from referee.games.samples import drills_of
from referee.marking.grading.plan import SAMPLE_ID, share_against_sample
from referee.marking.grading.scoring import BenchmarkGames, GradedGame, Marks
from referee.practice.checking.checkup import CheckGame, Checkup
from referee.practice.checking.files import about_files, which_files_ran
from referee.practice.checking.second_look import look_again
from referee.reporter import Reporter
from referee.tournament import Benchmark, Settings, StoredGame
from referee.tournament.blame import Blame
from referee.tournament.config.plan import Overrides, plan_trial
from referee.tournament.config.settings_file import CourseRules
from referee.tournament.session import RunOptions
from referee.tournament.workbench import Workbench, open_practice


def check_bots(
    bots: Sequence[str], overrides: Overrides, options: RunOptions, reporter: Reporter
) -> tuple[list[Checkup], Settings, CourseRules]:
    """One bot is the user's own, and more are a class."""
    rules, plan = plan_trial(bots, overrides)
    trust = options.trust or sum(not entry.built_in for entry in plan.entries) < 2
    reporter.tell(*plan.notes)
    checking = replace(plan, settings=for_checking(plan.settings, rules))
    with (
        open_practice(checking, options.jobs, reporter, trust=trust) as (bench, pool),
        reporter.counting("Checking", "games") as on_progress,
    ):
        trial = check_on(bench, plan.entries, lambda _, done, total: on_progress(done, total))
        return carry_out(pool, trial), plan.settings, rules


def for_checking(settings: Settings, rules: CourseRules) -> Settings:
    return replace(settings, format=GRADING, pairs=rules.table.grade.pairs)


def check_on(
    bench: Workbench,
    entries: Sequence[Entry],
    on_game: Callable[[CheckGame, int, int], None],
    blame: Blame | None = None,
    classmates: Callable[[], Iterable[Entry]] = tuple,
) -> Trial[list[Checkup]]:
    """One short game comes first, so that a bot which cannot start is tried only once.

    `on_game` gets each game as it ends, with how many have, and of how many. Raises
    CourseError if a failure is the course's, which `classmates` may help to tell.
    """
    settings, sample = bench.settings, built_in_entry(bench.game, "sample")
    checkups = [
        Checkup(entry, settings.limits, [*about_files(entry, settings)]) for entry in entries
    ]
    games = [list(_games(bench, bench.bot(entry), bench.bot(sample))) for entry in entries]
    blame, faults = blame or Blame(settings.openings.may_join), []
    due: list[tuple[Checkup, str, str, GameSpec]] = []
    done, total = 0, sum(map(len, games))

    def note(index: int, record: GameRecord) -> None:
        nonlocal done
        on_game(_check_game(*due[index][1:], record), done := done + 1, total)

    for stage in (slice(-1, None), slice(-1)):
        due = [
            (checkup, *game)
            for checkup, its_games in zip(checkups, games, strict=True)
            if not checkup.attempts or checkup.has_started
            for game in its_games[stage]
        ]
        total = done + len(due) if done else total
        records = yield Games([spec for *_, spec in due], note)
        for (checkup, title, color, spec), record in zip(due[::-1], records[::-1], strict=True):
            faults.append(blame.doubts(checkup.entry, spec, record, color))
            checkup.attempts.insert(0, _check_game(title, color, spec, record))
    for fault in {(f.entry.id, f.kind): f for f in faults if f}.values():
        others = ((entry, bench.bot(entry)) for entry in chain(entries, classmates()))
        yield from blame.settle(fault, others)
    for checkup in checkups:
        checkup.marks = _marks(checkup, sample, share_against_sample(bench.game))
    if len(checkups) == 1 and checkups[0].has_started:
        checkups[0].about_files += yield from which_files_ran(bench, checkups[0].entry)
    yield from look_again(bench, checkups)
    return checkups


def _check_game(title: str, color: str, spec: GameSpec, record: GameRecord) -> CheckGame:
    return CheckGame(title, color, record, NOBODY not in spec.bots)


def _marks(checkup: Checkup, sample: Entry, share: float) -> Marks:
    whole = [each for each in checkup.attempts if each.is_whole_game] or checkup.attempts
    games = [
        GradedGame(StoredGame(number + 1, _fixture(number), each.record), each.color)
        for number, each in enumerate(whole)
    ]
    series = BenchmarkGames(sample, Benchmark(SAMPLE_ID, share, 0), games)
    return Marks(checkup.entry, [series], False)


def _fixture(number: int) -> Fixture:
    return Fixture(SAMPLE_ID, number, "", "")


def _games(bench: Workbench, bot: BotSpec, sample: BotSpec) -> Iterator[tuple[str, str, GameSpec]]:
    settings, colors = bench.settings, bench.game.colors
    luck = [new_secret() for _ in range(settings.pairs)]
    for number in range(2 * settings.pairs):
        fixture, color = _fixture(number), colors[number % 2]
        spec = replace(bench.question(bot), bots=(sample, bot) if number % 2 else (bot, sample))
        start, opening = settings.setup_of(fixture)
        drawn = replace(spec, start=start, opening=opening, seed=settings.seed_of(fixture))
        yield f"plays {color}", color, replace(drawn, luck=luck[number // 2])
    for title, moves in drills_of(bench.game) if _has_drills(bench) else [("the first move", ())]:
        spec = bench.question(bot, moves)
        yield title, colors[spec.bots.index(bot)], spec


def _has_drills(bench: Workbench) -> bool:
    """A hidden game with no openings is always played whole, so a bot may rely on its memory."""
    openings = bench.settings.openings
    if bench.game.is_hidden and not bench.game.drills:
        return any(setup != Setup() for setup in openings.book)
    return openings.may_join
