"""The commands that play a game again."""

from collections.abc import Sequence

from referee.arena.bank import bank_ms_of
from referee.arena.record import GameRecord
from referee.entries.bot_file import BOT_FILE
from referee.entries.entry import Entry
from referee.entries.options import with_options
from referee.games import DEFAULT_GAME, AnyGame, find_game
from referee.text import quoted
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import StoredGame
from referee.tournament.settings import Settings
from referee.views.notation import typed_line


def repeat_command(contest: Contest, game: StoredGame, from_the_end: bool) -> str:
    """Plays the same snapshots again, with the same options, limits and seed."""
    bots = [
        _bot_argument(contest, contest.current.as_of(e, game.rulings)) for e in game.fixture[2:]
    ]
    record, rules = game.record, contest.store.folder
    if from_the_end:
        return from_the_fault(contest.settings, bots, record, rules)
    return play_command(contest.game, bots, record.opening, record.seed, rules)


def from_the_fault(
    settings: Settings, bots: Sequence[str], record: GameRecord, rules: object
) -> str:
    """With the bank that the bot had left. With no openings, it must play from the start."""
    moves = record.all_moves if settings.openings else record.opening
    command = play_command(find_game(settings.game), bots, moves, record.seed, rules)
    if settings.limits.has_bank and settings.openings and record.fault:
        return (
            f"{command} --bank {bank_ms_of(record.fault, record.moves, settings.limits) / 1000:g}"
        )
    return command


def play_command(
    game: AnyGame, bots: Sequence[str], moves: Sequence[str], seed: int, rules: object
) -> str:
    opening = ["--opening", typed_line(game, moves)] if moves else []
    return quoted("referee", "play", *bots, *opening, "--seed", seed, *naming(game, rules))


def naming(game: AnyGame, rules: object) -> list[object]:
    """The options that tell a command which game is meant."""
    if rules:
        return ["--rules", rules]
    return [] if game.name == DEFAULT_GAME else ["--game", game.name]


def _bot_argument(contest: Contest, entry: Entry) -> str:
    path = contest.store.snapshot(entry)
    contents = [file.name for file in path.glob("*")]
    if len(contents) == 1 and BOT_FILE not in contents and not entry.built_in:
        path /= contents[0]  # so that it keeps its name
    return with_options(entry.source.name if entry.built_in else path, entry.options)
