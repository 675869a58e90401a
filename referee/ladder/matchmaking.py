"""Chooses the pair of games that the ladder would learn most from. No I/O."""

from collections.abc import Collection, Mapping
from itertools import count

import numpy as np

from referee.formats.ratings import Z_95, Array
from referee.ladder.ratings import RatingTable

# A version rests once its interval is this narrow, or it has played this many games.
MARGIN, CONTESTED_MARGIN = 60, 25
GAMES, CONTESTED_GAMES = 200, 1000
_FAIR_TURN = 4  # one pair in so many goes to whoever has waited longest
_UNCONTESTED = 0.03  # the worth of a game to one that will win nothing, beside 1 for an open prize
_USUAL_VARIANCE = 150**2


class Matchmaker:
    def __init__(self, most_meetings: int, seed: int | None = None) -> None:
        """Two versions play at most this many games."""
        self._most_meetings = most_meetings
        self._dice = np.random.default_rng(seed)
        self._turns = count(1)
        self._last_turn: dict[int, int] = {}

    def choose(
        self, table: RatingTable, games: Mapping[int, int], busy: Collection[int] = ()
    ) -> tuple[int, int] | None:
        """None if nothing is left to learn from those that are free."""
        is_free = np.array([version not in busy for version in table.ids], bool)
        may_meet = (table.meetings < self._most_meetings) & is_free
        np.fill_diagonal(may_meet, False)
        is_due = is_free & _is_unsettled(table, games) & may_meet.any(axis=1)
        if not is_due.any():
            return None
        turn, need = next(self._turns), _need(table)
        if turn % _FAIR_TURN:
            first = self._draw(need * is_due)
        else:
            waiting = np.flatnonzero(is_due).tolist()
            first = min(waiting, key=lambda at: self._last_turn.get(table.ids[at], 0))
        worth = (table.evenness(first) ** 2 + 1e-6) * (need + need[first] / 20)
        second = self._draw(worth * may_meet[first])
        pair = table.ids[first], table.ids[second]
        self._last_turn |= dict.fromkeys(pair, turn)
        return pair

    def _draw(self, weights: Array) -> int:
        return int(self._dice.choice(len(weights), p=weights / weights.sum()))


def _need(table: RatingTable) -> Array:
    """A new version's is high whatever its place, since so little is known of it."""
    ignorance = table.variances / _USUAL_VARIANCE
    need: Array = table.doubts * ignorance**0.5 + _UNCONTESTED * ignorance * (1 + ignorance)
    return need


def _is_unsettled(table: RatingTable, games: Mapping[int, int]) -> "np.ndarray":
    is_contested, played = table.doubts > 0.1, np.array([games[version] for version in table.ids])
    is_vague = Z_95 * table.variances**0.5 > np.where(is_contested, CONTESTED_MARGIN, MARGIN)
    return is_vague & (played < np.where(is_contested, CONTESTED_GAMES, GAMES))
