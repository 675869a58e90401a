"""Bradley-Terry ratings on the Elo scale, with how sure they are.

Strengths are taken to be spread normally over the class, which keeps every rating finite. How
widely is learnt from the games too: several widths are fitted, each weighted by its evidence.
"""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.formats.match import Match

MAX_RATED_ENTRIES = 500
ELO = 400 / math.log(10)
Z_95 = NormalDist().inv_cdf(0.975)
_WIDTHS = np.geomspace(50, 1600, 11) / ELO
# A log-normal prior on the width. It leans wide, since a narrow guess makes intervals too short.
_USUAL_WIDTH, _DOUBT = 600 / ELO, 0.5
_DRAWS = 10_000
_LEAST_GAMES_FOR_CHANCES = 6

Array = NDArray[np.floating[Any]]


class Ratings:
    """For the entries that have played. The class's average is 0."""

    def __init__(self, matches: Iterable[Match]) -> None:
        played = [m for m in matches if m.results and m.entries[0] != m.entries[1]]
        entries = sorted({entry for match in played for entry in match.entries if entry})
        self._index = (
            {e: n for n, e in enumerate(entries)} if len(entries) <= MAX_RATED_ENTRIES else {}
        )
        wins = _wins(played, self._index)
        self._mean, self._covariance = _posterior(wins) if self._index else (wins, wins)
        games = (wins + wins.T).sum(axis=1)
        # In a knockout, most entries play too little for a ranking of the best to mean much.
        self.is_telling = len(games) > 3 and bool(
            np.quantile(games, 0.1) >= _LEAST_GAMES_FOR_CHANCES
        )
        self._top_three = self._chances_of_top(3) if self.is_telling else None

    def __contains__(self, entry: str) -> bool:
        return entry in self._index

    def elo(self, entry: str) -> float:
        return float(ELO * self._mean[self._index[entry]])

    def margin(self, entry: str) -> float:
        """Half the width of the 95% interval."""
        at = self._index[entry]
        return ELO * Z_95 * math.sqrt(self._covariance[at, at])

    def top_three(self, entry: str) -> float | None:
        """Its chance of truly being among the three strongest."""
        return None if self._top_three is None else float(self._top_three[self._index[entry]])

    def stronger(self, entry: str, other: str) -> float:
        """The chance that the entry truly is stronger than the other."""
        a, b, covariance = self._index[entry], self._index[other], self._covariance
        spread = math.sqrt(covariance[a, a] + covariance[b, b] - 2 * covariance[a, b])
        return NormalDist().cdf((self._mean[a] - self._mean[b]) / spread)

    def _chances_of_top(self, places: int) -> Array:
        mean, spread = self._mean, np.sqrt(np.diag(self._covariance))
        # Drawing only for those with any chance keeps a large class quick.
        near = np.flatnonzero(mean + 4 * spread >= np.sort(mean - 4 * spread)[-places])
        root = np.linalg.cholesky(self._covariance[np.ix_(near, near)] + 1e-9 * np.eye(len(near)))
        draws = mean[near] + np.random.default_rng(0).standard_normal((_DRAWS, len(near))) @ root.T
        best = near[np.argpartition(draws, -places)[:, -places:]]
        return np.bincount(best.ravel(), minlength=len(mean)) / _DRAWS


def _wins(matches: Sequence[Match], index: dict[str, int]) -> Array:
    """The points of each row against each column. A game that both lost says nothing."""
    wins = np.zeros((len(index), len(index)))
    if index:
        sides = np.array([index[entry or ""] for match in matches for entry in match.entries])
        opponents = sides.reshape(-1, 2)[:, ::-1].ravel()
        np.add.at(wins, (sides, opponents), [p for match in matches for p in match.points])
    return wins


def _posterior(wins: Array) -> tuple[Array, Array]:
    size, fits = len(wins), []
    mode: Array = np.zeros(size)
    for width in _WIDTHS:
        mode, curvature = fit(wins, width, mode)
        evidence = _log_density(wins, width, mode) - np.linalg.slogdet(curvature * width**2)[1] / 2
        fits.append(
            (evidence - (math.log(width / _USUAL_WIDTH) / _DOUBT) ** 2 / 2, mode, curvature)
        )
    likeliest = max(evidence for evidence, *_ in fits)
    total, mean, squares = 0.0, np.zeros(size), np.zeros((size, size))
    for evidence, mode, curvature in fits:
        if (weight := math.exp(evidence - likeliest)) > 1e-3:
            covariance = np.linalg.inv(curvature)
            centre = mode + skew(wins, mode, covariance)
            total += weight
            mean += weight * centre
            squares += weight * (covariance + np.outer(centre, centre))
    mean /= total
    centring = np.eye(size) - 1 / size
    return mean - mean.mean(), centring @ (squares / total - np.outer(mean, mean)) @ centring


def expected_scores(strengths: Array) -> Array:
    expected: Array = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
    return expected


def _log_density(wins: Array, width: float, strengths: Array) -> float:
    agreement = (wins * np.log(expected_scores(strengths) + 1e-300)).sum()
    return float(agreement - strengths @ strengths / (2 * width**2))


def fit(
    wins: Array, width: float | Array, start: Array, centre: float | Array = 0
) -> tuple[Array, Array]:
    """The likeliest strengths by Newton's method, and the curvature there.

    Before the games, each was thought to lie within about `width` of `centre`.
    """
    games, strengths = wins + wins.T, start
    for _ in range(100):
        expected = expected_scores(strengths)
        slope = (wins - games * expected).sum(axis=1) - (strengths - centre) / width**2
        spread = games * expected * (1 - expected)
        curvature = np.diag(spread.sum(axis=1) + width**-2) - spread
        step = np.linalg.solve(curvature, slope)
        strengths = strengths + step / max(1, longest := np.abs(step).max())
        if longest < 1e-3:
            break
    return strengths, curvature


def skew(wins: Array, mode: Array, covariance: Array) -> Array:
    """From the mode to the mean: one that always wins may be far stronger, but not far weaker."""
    expected, own = expected_scores(mode), np.diag(covariance)
    third = (wins + wins.T) * expected * (1 - expected) * (1 - 2 * expected)
    shift: Array = -covariance @ (third * (own[:, None] + own - 2 * covariance)).sum(axis=1) / 2
    return shift
