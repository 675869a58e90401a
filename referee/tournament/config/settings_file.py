"""The settings that a tournament file, or a results folder, lays down."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.arena import Limits
from referee.entries import CourseFiles, Entry, Located, Locator, is_snapshot
from referee.entries.books import BLOCK, read_book
from referee.entries.game_files import choose_game
from referee.errors import InputError
from referee.files.reading import read_table
from referee.games import AnyGame, GameId, find_game
from referee.games.openings import Setup
from referee.games.samples import random_openings
from referee.text import counted, one_line
from referee.tournament.config.course_table import (
    checked_course,
    course_of,
    environment_of,
    with_adapter,
)
from referee.tournament.config.schema import GradeTable, TournamentFile
from referee.tournament.openings import Openings
from referee.tournament.results.folders import is_results, tournament_file_in
from referee.tournament.results.store import Store
from referee.tournament.settings import Settings


@dataclass(frozen=True)
class CourseRules:
    """A tournament file or a results folder, as it was read; or without either, the defaults."""

    settings: Settings
    source: Path | None = None  # as the user named it
    file: Path | None = None
    table: TournamentFile = field(default_factory=TournamentFile)
    stored: tuple[Entry, ...] = ()

    def over(self, bots: Iterable[Located]) -> list[Located]:
        """Each gets the course, or the adapter that the rules list for it."""
        own, located = self._own_courses(), []
        for bot in bots:
            is_plain = bot.built_in or is_snapshot(bot.path)
            course = None if is_plain else own.get(bot.path.resolve(), self.settings.course)
            if course and self.stored:  # its folders may have gone
                course = checked_course(course)
            located.append(bot._replace(course=course))
        return located

    def _own_courses(self) -> dict[Path, CourseFiles | None]:
        own = {entry.source.resolve(): entry.course for entry in self.stored}
        for row in self.table.entries:
            if self.file and row.adapter is not True:
                with suppress(InputError):  # a student has the file, and not the entries
                    found = Locator(find_game(self.settings.game), self.file.parent).find(row.bot)
                    course = with_adapter(self.settings.course, row.adapter, self.file)
                    own |= {bot.path.resolve(): course for bot in found}
        return own


def read_rules(source: Path | None, game: str | None = None, openings: int = BLOCK) -> CourseRules:
    if source is None:
        return CourseRules(settings_of(TournamentFile(), Path(), game, openings))
    if is_results(source):
        with Store(source) as store:
            settings, entries = store.settings.as_rules(), store.entries
        _require_same_game(settings.game, game, source)
        grade = GradeTable(pairs=settings.pairs) if settings.kind.verb == "grade" else GradeTable()
        return CourseRules(settings, source, None, TournamentFile(grade=grade), entries)
    file = rules_file(source)
    table = read_table(file, TournamentFile, str(file))
    return CourseRules(settings_of(table, file, game, openings), source, file, table)


def rules_file(rules: Path) -> Path:
    return (tournament_file_in(rules) if rules.is_dir() else None) or rules


def settings_of(
    table: TournamentFile, place: Path, flag: str | None, openings: int = BLOCK
) -> Settings:
    """`flag` is the game on the command line, and `openings` how many of a book are wanted."""
    is_stated = "game" in table.model_fields_set
    try:
        game = choose_game(table.game, place) if is_stated else choose_game(flag or table.game)
    except InputError as error:
        raise InputError(f"{place}: {error}" if is_stated else str(error)) from None
    if is_stated:
        _require_same_game(str(game.game_id), flag, place)
    default_name = place.stem if place.is_file() else place.resolve().name
    settings = Settings(
        name=one_line(table.name, 200) or one_line(default_name, 200),
        game=str(game.game_id),
        format=table.format,
        seed=table.seed,
        prizes=tuple(table.prizes),
        seeding=table.seeding,
        pairs=table.match.pairs,
        extra_pairs=table.match.extra_pairs,
        rounds=table.swiss.rounds or 0,
        tie_break=table.swiss.tie_break,
        league=table.league.format,
        top=table.league.top,
        limits=Limits(**table.limits.model_dump()),
        course=course_of(table.course, place),
        environment=environment_of(table.course, place),
        openings=Openings(_book(table, place, game, openings)),
    )
    return suited_to(settings, [settings.course])


def suited_to(settings: Settings, courses: Iterable[CourseFiles | None]) -> Settings:
    """With no openings, if any adapter says so. Both bots of a game share its start."""
    return settings if have_openings(courses) else replace(settings, openings=Openings())


def have_openings(courses: Iterable[CourseFiles | None]) -> bool:
    return all(course.has_openings for course in set(courses) if course)


def _book(table: TournamentFile, file: Path, game: AnyGame, wanted: int) -> tuple[Setup, ...]:
    if table.openings is False or not wanted:
        return ()
    path = game.book if table.openings in (True, "") else file.parent / str(table.openings)
    if not path:
        return random_openings(game)
    openings = read_book(game, path, wanted)
    needed = max(table.match.pairs + table.match.extra_pairs - 1, 1)
    if len(openings) < needed:
        raise InputError(
            f"{path} has {counted(len(openings), 'opening')}, and a match may need {needed}. "
            "Add some, or lower `pairs` or `extra_pairs` under [match]."
        )
    return openings


def _require_same_game(stated: str, flag: str | None, place: Path) -> None:
    if flag and (given := choose_game(flag).game_id) != (own := GameId.read(stated)):
        other = "another version of it" if given.label == own.label else given.label
        raise InputError(f"{place} is for {own.label}, and --game says {other}. Drop one of them.")
