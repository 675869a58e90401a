"""The versions that play now, their games against each other, and the order that those give."""

import math
from time import time
from typing import NamedTuple

from referee.arena import GameRecord
from referee.ladder.ratings import FIRST_VERSION, RatingTable, successor_of, with_games
from referee.ladder.store import LadderStore
from referee.ladder.teams import Belief, Team, Version

_STEPS_A_DOUBLING = 3  # of a version's games; its history keeps one rating for each


class Row(NamedTuple):
    place: int
    version: Version
    rating: int
    margin: int
    games: int


class Standings:
    def __init__(self, store: LadderStore, prizes: int) -> None:
        self._store, self._prizes = store, prizes
        self._points = store.points()
        self._have_played: set[Version] = set()  # since the last rating
        self._is_stale = True
        self.table = RatingTable({}, {})
        self.rows: dict[Team, Row] = {}  # best first
        self.games = store.games_played()
        self.revision = 0
        self.rate()

    def switch(self, team: Team, version: Version | None) -> None:
        """Make it the one that plays. Call it while saving."""
        old = team.playing
        if old is version:
            return
        if old:
            self._retire(old)
        if version and not version.prior:
            version.prior = successor_of(old.prior) if old and old.prior else FIRST_VERSION
            self._store.save_version(version)
        if version and version.games:
            self._remember_meetings(version)
        team.playing, self._is_stale = version, True
        self._store.save_team(team)

    def _remember_meetings(self, version: Version) -> None:
        """It is back, with these games in its prior. Played again, they would count twice."""
        for id_, games in self._store.past_meetings(version).items():
            if (other := self._store.versions[id_]) is other.team.playing:
                self._set_points((version.id, id_), (0, games))
                self._set_points((id_, version.id), (0, games))

    def _retire(self, old: Version) -> None:
        belief = self._belief(old)
        for other in [team.playing for team in self._store.teams.values() if team.playing]:
            if other.prior and (tally := self._points.get((other.id, old.id))):
                # Not the number of games, since one that both lost moves no rating.
                scores = tally[0], tally[0] + self._points[old.id, other.id][0]
                other.prior = with_games(other.prior, self._belief(other).mean, belief, *scores)
                self._store.save_version(other)
                self._set_points((other.id, old.id), None)
                self._set_points((old.id, other.id), None)
        old.prior = belief
        self._store.save_version(old)

    def _belief(self, version: Version) -> Belief:
        is_rated = version.id in self.table.index
        return self.table.belief(version.id) if is_rated else version.prior or FIRST_VERSION

    def add_game(
        self, versions: tuple[Version, Version], record: GameRecord, is_rated: bool
    ) -> None:
        """It is not rated if either has left meanwhile."""
        with self._store.saving(durably=False):
            is_rated &= all(version.team.playing is version for version in versions)
            self.games = self._store.add_game(versions, record, is_rated, time())
            self._is_stale = True
            sides = zip(record.players, versions, versions[::-1], strict=True)
            for color, version, other in sides if is_rated else ():
                points, games = self._points.get((version.id, other.id), (0, 0))
                points += record.points[color]
                self._set_points((version.id, other.id), (points, games + 1))
                version.games += 1
                self._store.save_version(version)
                self._have_played.add(version)

    def meetings(self, first: Version, second: Version) -> int:
        return self._points.get((first.id, second.id), (0, 0))[1]

    def _set_points(self, key: tuple[int, int], tally: tuple[float, int] | None) -> None:
        self._store.save_points(key, tally)
        if tally:
            self._points[key] = tally
        else:
            del self._points[key]

    def rate(self) -> None:
        """For one thread only. The fit is made without the lock, so that pages need not wait."""
        with self._store.lock:
            if not self._is_stale:
                return
            playing = [team.playing for team in self._store.teams.values() if team.playing]
            priors = {version.id: version.prior or FIRST_VERSION for version in playing}
            points, have_played = dict(self._points), self._have_played
            self._is_stale, self._have_played = False, set()
        contenders = [version.id for version in playing if not version.team.is_house]
        self.table = table = RatingTable(priors, points, contenders, self._prizes, self.table)
        # One that has not played yet has earned no place above those that have.
        order = sorted(
            playing,
            key=lambda v: (not any(e.games for e in v.team.versions), -table.belief(v.id).mean),
        )
        self.rows = {
            v.team: Row(
                place, v, round(table.belief(v.id).mean), round(table.margin(v.id)), v.games
            )
            for place, v in enumerate(order, 1)
        }
        self.revision += 1
        if rated := have_played.intersection(playing):
            with self._store.saving(durably=False):
                self._store.save_ratings(
                    (v, _step(v.games), time(), table.belief(v.id).mean, table.margin(v.id))
                    for v in rated
                )


def _step(games: int) -> int:
    return math.floor(_STEPS_A_DOUBLING * math.log2(games))
