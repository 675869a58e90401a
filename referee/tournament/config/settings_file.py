"""The settings that a tournament file, or a results folder, lays down."""

from pathlib import Path

from referee.arena.spec import Limits
from referee.errors import InputError
from referee.files.reading import read_table, read_text
from referee.games import AnyGame, find_game
from referee.games.openings import Opening, parse_openings
from referee.text import counted, one_line
from referee.tournament.config.schema import TournamentFile
from referee.tournament.results.folders import is_results, tournament_file_in
from referee.tournament.results.store import Store
from referee.tournament.settings import Settings


def read_rules(rules: Path | None, game: str | None = None) -> Settings:
    """The settings of a tournament file or a results folder; without one, the defaults."""
    if rules is None:
        return settings_of(TournamentFile(), Path(), game)
    if is_results(rules):
        with Store(rules) as store:
            _require_same_game(store.settings.game, game, rules)
            return store.settings
    file = (tournament_file_in(rules) if rules.is_dir() else None) or rules
    return settings_of(read_table(file, TournamentFile, str(file)), file, game)


def settings_of(table: TournamentFile, place: Path, flag: str | None) -> Settings:
    """`flag` is the game on the command line."""
    if "game" in table.model_fields_set:
        _require_same_game(table.game, flag, place)
    try:
        game = find_game(flag or table.game)
    except InputError as error:
        raise InputError(f"{place}: {error}" if place.name and not flag else str(error)) from None
    default_name = place.stem if place.is_file() else place.resolve().name
    return Settings(
        name=one_line(table.name, 200) or one_line(default_name, 200),
        game=game.name,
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
        openings=_openings(table, place, game),
    )


def _openings(table: TournamentFile, file: Path, game: AnyGame) -> tuple[Opening, ...]:
    path = file.parent / table.openings if table.openings else game.book
    openings = parse_openings(game, read_text(path, str(path)), str(path))
    needed = max(table.match.pairs + table.match.extra_pairs - 1, 1)
    if len(openings) < needed:
        raise InputError(
            f"{path} has {counted(len(openings), 'opening')}, and a match may need {needed}. "
            "Add some, or lower `pairs` or `extra_pairs` under [match]."
        )
    return openings


def _require_same_game(stated: str, flag: str | None, place: Path) -> None:
    if flag not in (None, stated):
        raise InputError(f"{place} is for {stated}, and --game says {flag}. Drop one of them.")
