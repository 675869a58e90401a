"""Bradley-Terry ratings of the versions that play now. No I/O.

Each version has a prior belief, which is a mean and a variance. A team's first starts from zero,
and a later one from its predecessor, made less sure. One fit of all the games between the playing
versions then moves every belief together, and its curvature gives the intervals.

When a version leaves, its games are folded into what is believed of each of its opponents. So the
work depends on the size of the class, and never on the length of the term.
"""

from collections.abc import Collection, Mapping

import numpy as np

from referee.formats.ratings import ELO, Z_95, Array, fit, skew
from referee.ladder.teams import Belief

FIRST_VERSION = Belief(0, 400**2)
_CHANGE = 150**2  # how far a new version may be from the one before, as a variance
_DRAWS = 1000

Points = Mapping[tuple[int, int], tuple[float, int]]  # a version's against another, and the games


def successor_of(belief: Belief) -> Belief:
    return Belief(belief.mean, min(belief.variance + _CHANGE, FIRST_VERSION.variance))


def with_games(prior: Belief, own: float, other: Belief, points: float, games: float) -> Belief:
    """The prior, with games against a version that leaves. `own` is the rating with all of them."""
    share = 1 / (1 + np.exp((other.mean - own) / ELO))
    weight = max(games * share * (1 - share), 1e-6) / ELO**2
    seen = own + (points - games * share) / ELO / weight
    weight = 1 / (1 / weight + other.variance)
    precision = 1 / prior.variance + weight
    return Belief(
        float((prior.mean / prior.variance + weight * seen) / precision), float(1 / precision)
    )


class RatingTable:
    def __init__(
        self,
        priors: Mapping[int, Belief],
        points: Points,
        contenders: Collection[int] = (),
        prizes: int = 0,
        earlier: "RatingTable | None" = None,
    ) -> None:
        """`contenders` are those that can win one of the prizes."""
        self.ids = list(priors)
        self.index = index = {version: n for n, version in enumerate(self.ids)}
        size = len(index)
        wins, self.meetings = np.zeros((size, size)), np.zeros((size, size))
        if points:
            at = tuple(np.array([(index[a], index[b]) for a, b in points]).T)
            wins[at], self.meetings[at] = np.array(list(points.values())).T
        centre, variance = np.array([priors[v] for v in self.ids]).reshape(size, 2).T
        known = earlier.index if earlier else {}
        start = [
            earlier.ratings[known[v]] if earlier and v in known else priors[v].mean for v in priors
        ]
        self.ratings: Array = centre
        self.variances: Array = variance
        if size > 1:
            mode, curvature = fit(wins, variance**0.5 / ELO, np.array(start) / ELO, centre / ELO)
            covariance = np.linalg.inv(curvature)
            self.ratings = ELO * (mode + skew(wins, mode, covariance))
            # Beside the others, since where the whole class lies on the scale matters to nobody.
            own = np.diag(covariance) - 2 * covariance.mean(axis=1) + covariance.mean()
            self.variances = ELO**2 * own
        self.doubts = self._doubts(np.isin(self.ids, list(contenders)), prizes)

    def belief(self, version: int) -> Belief:
        at = self.index[version]
        return Belief(float(self.ratings[at]), float(self.variances[at]))

    def margin(self, version: int) -> float:
        """Half the width of the 95% interval."""
        return float(Z_95 * self.variances[self.index[version]] ** 0.5)

    def evenness(self, at: int) -> Array:
        """Of a game against each, from 0 to 1. An even one teaches most."""
        shares = 1 / (1 + np.exp((self.ratings - self.ratings[at]) / ELO))
        evenness: Array = 4 * shares * (1 - shares)
        return evenness

    def _doubts(self, can_win: "np.ndarray", prizes: int) -> Array:
        """For each, from 0 to 1: how open it is which prize it deserves, or whether any."""
        doubts, spread = np.zeros(len(self.ids)), self.variances**0.5
        if not (prizes := min(prizes, int(can_win.sum()) - 1)) > 0:
            return doubts
        least = np.sort((self.ratings - 3 * spread)[can_win])[-prizes - 1]
        near = np.flatnonzero(can_win & (self.ratings + 3 * spread >= least))
        noise = np.random.default_rng(0).standard_normal((_DRAWS, len(near)))
        best = np.argsort(-(self.ratings[near] + spread[near] * noise), axis=1)[:, :prizes]
        chances = (
            np.cumsum([np.bincount(place, minlength=len(near)) for place in best.T], 0) / _DRAWS
        )
        by_place = 4 * chances * (1 - chances)
        doubts[near] = np.maximum(by_place[-1], by_place.max(axis=0) / 2)
        return doubts
