"""The games that count, in the file format that other programs for their game read."""

from collections.abc import Iterator

from referee.arena import adjudication
from referee.arena.record import BOTH, Ending, GameRecord, MoveRecord
from referee.arena.spec import Limits
from referee.errors import InputError
from referee.games.reversi.ggf import ggf
from referee.tournament.contest import Contest

_TERMINATIONS = {  # PGN's own words
    Ending.FINISHED: "normal",
    Ending.RESIGNED: "normal",
    Ending.TIMEOUT: "time forfeit",
    Ending.CRASH: "abandoned",
    Ending.NO_START: "abandoned",
}


def game_file(contest: Contest, file_format: str) -> Iterator[str]:
    game = contest.game
    if file_format != game.file_format:
        raise InputError(
            f"These are games of {game.title}, which {file_format.upper()} cannot hold. "
            f"Try: --to {game.file_format or 'json'}"
        )
    return _as_ggf(contest) if file_format == "ggf" else _as_pgn(contest)


def _as_ggf(contest: Contest) -> Iterator[str]:
    """One game on each line. GGF has a mark for a loss on time; any other forfeit is resigned."""
    for game in contest.counted_games():
        record = game.record
        assert record.score
        mark = "" if record.fault is None else ":t" if record.ending == Ending.TIMEOUT else ":r"
        tags = {
            "PC": contest.settings.name,
            "PB": contest.name(record.players["black"]),
            "PW": contest.name(record.players["white"]),
            "RE": f"{record.score['black'] - record.score['white']:+.3f}{mark}",
        }
        yield ggf(tags, _timed_moves(record), record.start) + "\n"


def _as_pgn(contest: Contest) -> Iterator[str]:
    from referee.games.chess.pgn import Ply, pgn

    began = next((run["started"][:10] for run in contest.store.runs()), "????-??-??")
    for game in contest.counted_games():
        record = game.record
        result = {"white": "1-0", "black": "0-1"}.get(record.winner or "", "1/2-1/2")
        tags = {
            "Event": contest.settings.name,
            "Date": began.replace("-", "."),
            "Round": str(game.id),
            **{color.title(): contest.name(entry) for color, entry in record.players.items()},
            "Result": "*" if record.fault == BOTH else result,  # PGN has no way to lose twice
            "Stage": contest.title(game.fixture.match),
            **{f"{color.title()}Entry": entry for color, entry in record.players.items()},
            **_time_controls({c: contest.limits_of(e) for c, e in record.players.items()}),
            "Termination": _termination(record),
        }
        comments = [""] * len(record.opening) + list(map(_search_figures, record.moves))
        plies = (
            Ply(*move, text) for move, text in zip(_timed_moves(record), comments, strict=True)
        )
        yield pgn(tags, plies, record.detail, record.start) + "\n\n"


def _termination(record: GameRecord) -> str:
    if record.reason == adjudication.REASON:
        return "adjudication"
    return _TERMINATIONS.get(record.ending, "rules infraction")


def _time_controls(limits: dict[str, Limits]) -> dict[str, str]:
    """PGN has a form for an increment, and none for time that is lost if it is not used."""
    forms = {
        c: f"{each.bank:g}+{each.move_time:g}" for c, each in limits.items() if each.carry_over
    }
    if len(set(forms.values())) == 1:
        return {"TimeControl": forms["white"]}
    return {f"{color.title()}TimeControl": form for color, form in forms.items()}


def _search_figures(move: MoveRecord) -> str:
    """Like "+0.31/12 0.201s, n=48211", as engine testers' tools read them."""
    info = move.info
    if not info:
        return ""
    score = f"{info['score']:+z.2f}/{info.get('depth', 0):.0f} " if "score" in info else ""
    more = [f"d={info['depth']:.0f}"] if "depth" in info and not score else []
    more += [f"n={info['nodes']:.0f}"] if "nodes" in info else []
    more += [f'pv="{info["pv"]}"'] if "pv" in info else []
    return ", ".join([f"{score}{move.ms / 1000:.3f}s", *more])


def _timed_moves(record: GameRecord) -> list[tuple[str, float | None]]:
    timed = [(move.move, move.ms / 1000) for move in record.moves]
    return [*((move, None) for move in record.opening), *timed]
