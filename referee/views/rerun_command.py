"""The commands that play a game again."""

from collections.abc import Sequence

from referee.entries.bot_file import BOT_FILE
from referee.entries.entry import Entry
from referee.entries.options import with_options
from referee.games import DEFAULT_GAME, AnyGame
from referee.text import quoted
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import StoredGame
from referee.views.notation import typed_line


def repeat_command(contest: Contest, game: StoredGame, from_the_end: bool) -> str:
    """Plays the same snapshots again, with the same options, limits and seed."""
    record = game.record
    moves = record.all_moves if from_the_end else record.opening
    bots = [
        _bot_argument(contest, contest.current.as_of(e, game.rulings)) for e in game.fixture[2:]
    ]
    return play_command(contest.game, bots, moves, record.seed, contest.store.folder)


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
