"""Ends a game early, once the scores that both bots report agree on its result."""

from collections.abc import Sequence
from itertools import islice

from referee.arena.record import MoveRecord
from referee.arena.spec import Limits
from referee.games import AnyGame, Outcome

REASON = "by adjudication"
_PLIES_FOR_A_WIN, _PLIES_FOR_A_DRAW = 6, 16
_EARLIEST_DRAW = 0.7  # of a typical game


def adjudicate(game: AnyGame, moves: Sequence[MoveRecord], limits: Limits) -> Outcome | None:
    if limits.win_score and (leads := _leads(game, moves, _PLIES_FOR_A_WIN)):
        if min(leads) >= limits.win_score:
            return awarded(game, game.colors[0], REASON)
        if max(leads) <= -limits.win_score:
            return awarded(game, game.colors[1], REASON)
    if limits.draw_score and len(moves) >= _EARLIEST_DRAW * game.typical_plies:
        leads = _leads(game, moves, _PLIES_FOR_A_DRAW)
        if leads and max(map(abs, leads)) <= limits.draw_score:
            return awarded(game, None, REASON)
    return None


def awarded(game: AnyGame, winner: str | None, reason: str = "") -> Outcome:
    return Outcome(winner, game.awarded_score(winner), reason)


def _leads(game: AnyGame, moves: Sequence[MoveRecord], plies: int) -> list[float]:
    """The first colour's, by the last moves. None, unless each has a score and both sides moved."""
    last = list(islice((move for move in reversed(moves) if move.is_chosen), plies))
    leads = [
        move.info["score"] * (1 if move.color == game.colors[0] else -1)
        for move in last
        if "score" in move.info
    ]
    return leads if len(leads) == plies and len({move.color for move in last}) == 2 else []
