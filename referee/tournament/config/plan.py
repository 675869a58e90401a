"""From what the user typed to a Plan: the settings and entries of a tournament or a friendly."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from referee.entries import BOT_FILE, CourseFiles, Entry, EntryTable, Located, Locator, siblings
from referee.entries.books import BLOCK
from referee.entries.make_entries import make_entries
from referee.entries.options import typed_value
from referee.entries.which_game import game_of_typed, playable_game_of, strangers_note
from referee.errors import InputError, suggest
from referee.files.reading import checked_table, read_table
from referee.formats import TOURNAMENT_FORMATS, round_robin
from referee.games import DEFAULT_GAME, GameId, find_game
from referee.text import counted, in_a_row, quoted
from referee.tournament.config.course_notes import course_notes
from referee.tournament.config.course_table import with_adapter
from referee.tournament.config.schema import LimitsTable, TournamentFile
from referee.tournament.config.settings_file import CourseRules, read_rules, settings_of, suited_to
from referee.tournament.results.folders import tournament_file_in
from referee.tournament.settings import Plan, Settings

MAX_ENTRIES = 4096

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """The rules that the user named, and the flags that take the place of their values."""

    rules: Path | None = None
    game: str | None = None
    format: str | None = None
    seed: int | None = None
    move_time: float | None = None
    bank: float | None = None
    carry_over: bool = False
    limit: Sequence[str] | None = None  # each like memory_mb=256
    adjudicate: float | None = None

    def apply(self, settings: Settings) -> Settings:
        limits = replace(settings.limits, **_typed_limits(self.limit or ()))
        return replace(
            settings,
            format=self.format or settings.format,
            seed=settings.seed if self.seed is None else self.seed,
            limits=replace(
                limits,
                move_time=self.move_time or limits.move_time,
                bank=limits.bank if self.bank is None else self.bank,
                carry_over=self.carry_over or limits.carry_over,
                win_score=self.adjudicate or limits.win_score,
            ),
        )


def among(kind: Callable[..., T], flags: Mapping[str, Any], **more: Any) -> T:
    """Such as `Overrides`, from those of a command's flags or a function's keywords that it has."""
    wanted = inspect.signature(kind).parameters
    return kind(**{key: flags[key] for key in wanted if key in flags} | more)


def _typed_limits(typed: Sequence[str]) -> dict[str, Any]:
    pairs = (text.partition("=") for text in typed)
    values = {key.strip(): typed_value(value.strip()) for key, _, value in pairs}
    return checked_table(values, LimitsTable, "--limit").model_dump(exclude_unset=True)


def plan_tournament(target: Path, overrides: Overrides) -> Plan:
    _, plan = read_target(target, overrides, least_entries=2)
    settings, size = plan.settings, len(plan.entries)
    league = settings.league_format
    if league == "round-robin" and size > round_robin.MAX_ENTRIES:
        raise InputError(
            f"{target} has {size:,} entries, and the limit for a round robin is "
            f"{round_robin.MAX_ENTRIES}. Play a Swiss."
        )
    if league == "swiss" and settings.rounds > (most := size - 1 + size % 2):
        note = f"{size} entries can play only {counted(most, 'Swiss round')} without a rematch."
        return replace(plan, notes=(*plan.notes, note))
    return plan


def read_target(
    target: Path, overrides: Overrides, least_entries: int, only_bots: bool = False
) -> tuple[CourseRules, Plan]:
    """Reads the file, finds the bots, and describes them: once each, in that order.

    With `only_bots`, a game that it has in a file gives way to that of the overrides.
    """
    file = _tournament_file(target)
    table = _table_in(file, target, least_entries) if file else TournamentFile()
    if only_bots and overrides.game and GameId.read(overrides.game).digest:
        table = table.model_copy(update={"game": overrides.game})
    locator = Locator(find_game(DEFAULT_GAME), target)
    unlisted = [] if file else locator.keep_bots(list(target.iterdir()))
    game = overrides.game or (None if file else playable_game_of([bot.path for bot in unlisted]))
    rules = CourseRules(settings_of(table, file or target, game), target, file, table)
    settings = overrides.apply(rules.settings)
    if settings.format not in TOURNAMENT_FORMATS:
        raise InputError(
            f"{'--format' if overrides.format else file}: there is no format {settings.format!r}."
            f"{suggest(settings.format, TOURNAMENT_FORMATS)} "
            f"The formats are: {', '.join(TOURNAMENT_FORMATS)}."
        )
    bots = [(bot, EntryTable(bot=".")) for bot in unlisted]
    if file:
        locator = Locator(find_game(settings.game), file.parent)
        bots = _listed_bots(table, file, locator, settings.course)
    if len(bots) > MAX_ENTRIES:
        raise InputError(f"{target} has {len(bots):,} entries; the limit is {MAX_ENTRIES:,}.")
    entries = make_entries(bots)
    if len(entries) < least_entries:
        fix = (
            'To enter every bot in a folder, write entries = ["folder/*"].'
            if file
            else "Put each bot in it, as a source file or a sub-folder."
        )
        found = counted(len(entries), "bot") if entries else "no bots"
        problem = f"{file or target} has {found}, and this needs at least {least_entries}. {fix}"
        raise InputError("\n".join([problem, *locator.all_notes]))
    return rules, noted_plan(settings, entries, locator)


def _tournament_file(target: Path) -> Path | None:
    if not target.exists():
        raise InputError(f"{target} does not exist.{suggest(target.name, siblings(target))}")
    file = tournament_file_in(target) if target.is_dir() else target
    if file and (file.suffix == ".py" or file.name == BOT_FILE):
        raise InputError(
            f"{file} is one bot. Give a folder of bots or a tournament file, "
            f"or try: referee play {file} sample"
        )
    if file and file.suffix.lower() in (".zip", ".mbox"):
        command = quoted("referee", "import", file, "--into", "contest")
        raise InputError(f"{file} must be imported first: {command}")
    if not file and (target / BOT_FILE).exists():
        raise InputError(f"{target} is one bot. Try: referee play {target} sample")
    return file


def _table_in(file: Path, target: Path, least_entries: int) -> TournamentFile:
    try:
        table = read_table(file, TournamentFile, str(file))
        if least_entries and not table.entries:
            raise InputError(f'{file}: `entries` is missing or empty. Try: entries = ["bots/*"]')
    except InputError as error:
        aside = f"\nIt was read as the tournament file. If it is not one, move it out of {target}."
        raise InputError(f"{error}{aside}" if target.is_dir() else str(error)) from None
    return table


def plan_trial(bots: Sequence[str], overrides: Overrides) -> tuple[CourseRules, Plan]:
    """For bots that are each tried on their own. A tournament file stands for all its entries."""
    if file := listed_in(bots):
        rules, plan = read_target(file, overrides, least_entries=2)
        if not overrides.rules:
            return rules, plan
        rules = read_rules(overrides.rules, overrides.game)
        return rules, replace(plan, settings=overrides.apply(rules.settings))
    rules = rules_for(bots, overrides.rules, overrides.game)
    locator = Locator(find_game(rules.settings.game), Path())
    located = [bot for text in bots for bot in locator.find(text)]
    if len(located) > 1:  # the shell may have matched documents too
        wanted = {bot.path for bot in locator.keep_bots([bot.path for bot in located])}
        located = [bot for bot in located if bot.path in wanted or bot.path.name in ("", "..")]
    if not located:
        raise InputError("\n".join(["None of these is a bot.", *locator.all_notes]))
    entries = make_entries([(bot, EntryTable(bot=".")) for bot in rules.over(located)])
    return rules, noted_plan(overrides.apply(rules.settings), entries, locator)


def listed_in(bots: Sequence[str]) -> Path | None:
    """The tournament file, if that is what was typed in place of bots."""
    path = Path(bots[0])
    return path if len(bots) == 1 and path.suffix == ".toml" and path.name != BOT_FILE else None


def rules_for(
    bots: Sequence[str], source: Path | None, game: str | None, openings: int = BLOCK
) -> CourseRules:
    return read_rules(source, game if game or source else game_of_typed(bots), openings)


def noted_plan(settings: Settings, entries: tuple[Entry, ...], locator: Locator) -> Plan:
    settings = suited_to(settings, (entry.course for entry in entries))
    notes = *strangers_note(entries, settings.game), *course_notes(entries, settings.environment)
    return Plan(settings, entries, (*locator.all_notes, *notes, *about_starts(settings, entries)))


def about_starts(settings: Settings, entries: Sequence[Entry]) -> list[str]:
    """Bots were promised the whole game in `moves`, so nobody may be surprised."""
    if not settings.openings.has_starts:
        return []
    for entry in entries:
        if entry.program.speaks == "gtp":
            raise InputError(f"{entry.name} speaks GTP, which cannot set up a position. Use moves.")
    names = [
        entry.name
        for entry in entries
        if not entry.built_in and entry.program.speaks not in ("uci", "nboard")
    ]
    note = (
        "With a set position, `moves` begins there. A bot that rebuilds its board from the initial "
        f"position will go wrong: make sure that {in_a_row(names)} "
        f"{'read' if names[1:] else 'reads'} the board that each turn gives."
    )
    return [note] if names else []


def _listed_bots(
    table: TournamentFile, file: Path, locator: Locator, course: CourseFiles | None
) -> list[tuple[Located, EntryTable]]:
    bots = []
    for number, listed in enumerate(table.entries, 1):
        its_course = with_adapter(course, listed.adapter, file)
        try:
            bots += [(bot._replace(course=its_course), listed) for bot in locator.find(listed.bot)]
        except InputError as error:
            raise InputError(f"{file}, entry {number}: {error}") from None
    courses = filter(None, {course, *(bot.course for bot, _ in bots)})
    folders = {folder for each in courses for folder in each.folders}
    return [
        (bot, row) for bot, row in bots if not (bot.by_pattern and bot.path.resolve() in folders)
    ]
