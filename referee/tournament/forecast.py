"""How long the games that are left will take."""

import math
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from referee.entries import Entry
from referee.games import find_game
from referee.tournament.changed_since_start import settings_to_go_on
from referee.tournament.contest import Contest
from referee.tournament.new_format import new_format
from referee.tournament.results.apply_rulings import CurrentEntries
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import Store
from referee.tournament.settings import Plan, Settings

_SET_UP = 0.05  # seconds a game


class Forecast(NamedTuple):
    settings: Settings
    entries: list[Entry]
    disqualified: set[str]
    played: int
    games_left: list[int]

    def seconds(self, jobs: int, pace: float) -> float:
        """If every bot uses all of its time."""
        plies = find_game(self.settings.game).typical_plies
        a_game = plies * max(self.settings.limits.average_move(plies), pace) + _SET_UP
        return waves(self.settings, self.games_left, jobs) * a_game


def waves(settings: Settings, games_left: Sequence[int], jobs: int) -> int:
    """The time left, in games. Rounds overlap, unless each waits for all of the one before."""
    if settings.league_format:
        return sum(math.ceil(games / jobs) for games in games_left)
    rounds = list(filter(None, games_left))
    until = enumerate(accumulate(rounds), 1)
    return max((math.ceil(games / jobs) + len(rounds) - n for n, games in until), default=0)


def forecast(folder: Path, plan: Plan | None, fresh: bool) -> Forecast:
    """Of the run that the same arguments would start or resume. Nothing is written."""
    rulings = []
    if is_results(folder) and not fresh:
        with Store(folder) as store:
            rulings = store.rulings()
            if store.has_begun or not plan:
                if plan:
                    settings_to_go_on(store, plan)
                contest = Contest(store)
                entries, left = list(contest.entries.values()), contest.format.games_left()
                return Forecast(
                    store.settings, entries, contest.disqualified, len(contest.game_ids), left
                )
    assert plan
    current = CurrentEntries(plan.entries, rulings)
    left = new_format(plan.settings, current).games_left()
    return Forecast(plan.settings, list(current.entries.values()), current.disqualified, 0, left)
