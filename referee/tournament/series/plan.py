"""From what the user typed to the Plan of a friendly or a comparison."""

import math
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from referee.entries import Entry, EntryTable, Located, Locator, is_snapshot, with_options
from referee.entries.books import read_book
from referee.entries.make_entries import LONGEST_NAME, make_entries
from referee.entries.unread_options import unread_options
from referee.entries.which_game import game_of_openings
from referee.errors import InputError
from referee.formats import FRIENDLY
from referee.games import CHANCE, find_game
from referee.games.luck import new_seed
from referee.games.notation import as_typed
from referee.games.openings import Setup, parse_setup
from referee.text import in_a_row, one_line
from referee.tournament.config.plan import Overrides, noted_plan, rules_for
from referee.tournament.config.schema import MAX_GAMES
from referee.tournament.config.settings_file import CourseRules, have_openings, read_rules
from referee.tournament.openings import Openings
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import Store
from referee.tournament.series.draw import draw_setups
from referee.tournament.settings import Plan, Settings

MAX_BOTS = 100
USUAL_MARGIN, _USUAL_MOST_GAMES = 50, 2000


@dataclass(frozen=True)
class SeriesOptions:
    games: int = 1  # against each opponent
    opening: str | None = None
    position: str | None = None
    book: Path | None = None
    events: str | None = None
    odds: float = 1
    keep_alive: bool = False
    margin: float = 0


def most_games(margin: float, asked: int | None) -> int:
    """Of a comparison, in whole pairs. By default, about four times what a fixed test needs."""
    games = asked or min(_USUAL_MOST_GAMES * max(USUAL_MARGIN / margin, 1) ** 2, MAX_GAMES)
    return 2 * math.floor(games / 2)


def plan_friendly(
    bots: Sequence[str], series: SeriesOptions, overrides: Overrides, out: Path | None = None
) -> Plan:
    if len(bots) > MAX_BOTS:
        raise InputError(f"That is {len(bots):,} bots, and the limit is {MAX_BOTS}.")
    game = overrides.game or (
        None if overrides.rules else game_of_openings(series.position, series.book)
    )
    rules = rules_for(bots, overrides.rules, game, 0 if series.book else (series.games + 1) // 2)
    settings = rules.settings
    if out and is_results(out):
        settings = replace(settings, seed=read_rules(out).settings.seed)
    elif not series.margin:  # a comparison is found again by its settings, so it draws no seed
        its_game = find_game(settings.game)
        seed = new_seed(its_game) if its_game.is_hidden else secrets.randbelow(10**6)
        settings = replace(settings, seed=seed)
    settings = overrides.apply(settings)
    locator = Locator(find_game(settings.game), Path(), with_guests=not series.margin)
    located = rules.over(map(locator.find_one, bots))
    entries = make_entries([(bot, EntryTable(bot=".", prize=False)) for bot in located])
    entries = _as_typed(entries, located, bots)
    if not have_openings(entry.course for entry in entries):
        settings = replace(settings, openings=Openings())
        if series.opening or series.position or series.book:
            raise InputError("The course's adapter says that its bots play only whole games.")
    remote = sum(entry.program.guest == "remote" for entry in entries)
    if remote and remote + len(entries) > 3:
        raise InputError("Only one of two seats can be remote.")
    people = sum(entry.program.guest == "human" for entry in entries)
    if people > 1 and find_game(settings.game).is_hidden:
        raise InputError("Two people at one screen would see each other's side. Make one remote.")
    series = _with_stored_games(series, rules)
    first, *others = (entry.name for entry in entries)
    settings = replace(
        settings,
        openings=_openings(settings, series),
        name=f"{first} against {in_a_row(others)}",
        format=FRIENDLY,
        prizes=(),
        seeding="listed",
        games=series.games,
        margin=series.margin,
        odds=0 if series.odds == 1 else series.odds,
        keep_alive=series.keep_alive,
        events=_events(settings, series),
    )
    plan = noted_plan(settings, entries, locator)
    return replace(plan, notes=(*plan.notes, *_notes(plan.settings, entries)))


def _with_stored_games(series: SeriesOptions, rules: CourseRules) -> SeriesOptions:
    """`game:17` stands for the moves or the events of that game, in the folder of --rules."""

    def spelt_out(text: str | None, only_events: bool) -> str | None:
        if not (found := re.fullmatch(r"game:(\d{1,9})", text or "")):
            return text
        if not (rules.source and rules.stored):
            raise InputError(f"{text} means a stored game. Give its results folder with --rules.")
        with Store(rules.source) as store:
            record = store.game(int(found[1])).record
        events = [step.move for step in record.steps if step.color == CHANCE]
        return " ".join(map(as_typed, events if only_events else record.history().played))

    return replace(
        series, opening=spelt_out(series.opening, False), events=spelt_out(series.events, True)
    )


def _as_typed(
    entries: tuple[Entry, ...], located: Sequence[Located], typed: Sequence[str]
) -> tuple[Entry, ...]:
    """A copy of a bot has the old name in its bot.toml, and `bot-2` does not say which it is."""
    stems = [
        entry.source.stem if entry.source.is_file() else entry.source.name for entry in entries
    ]
    named: list[Entry] = []
    for entry, bot, text, stem in zip(entries, located, typed, stems, strict=True):
        namesakes = {other.source for other, its in zip(entries, stems, strict=True) if its == stem}
        name = text if len(namesakes) > 1 else with_options(stem, bot.options)
        is_repeat = any(other.name == name for other in named)
        keeps_name = bot.built_in or is_snapshot(bot.path)
        name = entry.name if keeps_name else entry.id if is_repeat else name
        named.append(replace(entry, name=one_line(name, LONGEST_NAME)))
    return tuple(named)


def _events(settings: Settings, series: SeriesOptions) -> tuple[str, ...]:
    """Only the first is checked, since the later ones depend on what the bots play."""
    if not series.events:
        return ()
    game = find_game(settings.game)
    if not game.has_chance:
        raise InputError(f"--events does not go with {game.title}, which has no chance.")
    events = tuple(game.split(series.events))
    history = parse_setup(game, series.position, series.opening)
    if events and history.is_chance and not history.allows(events[0]):
        example = as_typed(game.roll(history.position, Random(0)))
        raise InputError(f"--events: {events[0][:40]!r} cannot happen. One that can is {example}.")
    return events


def _openings(settings: Settings, series: SeriesOptions) -> Openings:
    game, book, pairs = find_game(settings.game), settings.openings.book, (series.games + 1) // 2
    if series.opening is not None or series.position is not None:
        if series.book:
            raise InputError("--book goes with neither --opening nor --position. Drop one.")
        return Openings(book, (Setup.of(parse_setup(game, series.position, series.opening)),))
    if series.book:
        if not (book := read_book(game, series.book, pairs)):
            raise InputError(f"{series.book} holds no opening for {game.title}.")
        return Openings(book, draw_setups(game, book, pairs, settings.seed))
    return Openings(book, (Setup(), *draw_setups(game, book, pairs - 1, settings.seed)))


def _notes(settings: Settings, entries: Sequence[Entry]) -> list[str]:
    notes = [note for entry in entries for note in unread_options(entry, entry.source)]
    adapted = [entry.name for entry in entries if entry.is_adapted]
    if settings.keep_alive and find_game(settings.game).has_luck:
        notes.append(
            "No bot is kept alive, since it could remember the secrets of a pair's first game."
        )
    elif settings.keep_alive and adapted:
        notes.append(
            f"A course's adapter plays one game, so {in_a_row(adapted)} cannot be kept alive."
        )
    return notes
