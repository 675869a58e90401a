"""The games that count, in the file format that other programs for their game read."""

from collections.abc import Iterator

from referee.arena import adjudication
from referee.errors import InputError
from referee.games.transcript import Side, TimedMove, Transcript
from referee.tournament import Contest, StoredGame


def game_file(contest: Contest, file_format: str) -> Iterator[str]:
    game = contest.game
    if file_format != game.file_format:
        raise InputError(
            f"These are games of {game.title}, which {file_format.upper()} cannot hold. "
            f"Try: --to {game.file_format or 'json'}"
        )
    date = next((run["started"][:10] for run in contest.store.runs()), "")
    return (game.write_game(_transcript(contest, each, date)) for each in contest.counted_games())


def _transcript(contest: Contest, game: StoredGame, date: str) -> Transcript:
    record = game.record
    moves = [TimedMove(move.move, move.ms / 1000, move.info) for move in record.moves]
    return Transcript(
        event=contest.settings.name,
        date=date,
        number=game.id,
        stage=contest.title(game.fixture.match),
        players={color: _player(contest, entry) for color, entry in record.players.items()},
        start=record.start,
        moves=[*map(TimedMove, record.opening), *moves],
        points=record.points,
        score=record.score,
        ending="adjudication" if record.reason == adjudication.REASON else record.ending.value,
        verdict=record.detail,
    )


def _player(contest: Contest, entry: str) -> Side:
    limits = contest.limits_of(entry)
    clock = (limits.bank, limits.move_time) if limits.carry_over else None
    return Side(contest.name(entry), entry, clock)
