"""The Elo difference that a series of games suggests, with its 95% interval."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from referee.formats.series.sprt import SHARES

_Z = NormalDist().inv_cdf(0.975)


class Elo(NamedTuple):
    """Any of these is infinite when the games set no bound."""

    estimate: float
    low: float
    high: float


def elo_difference(pairs: Sequence[int]) -> Elo:
    """From the counts of pairs in which one side took 0, ½, 1, 1½ and 2 points.

    The two games of a pair share an opening, so pairs are what is independent. The interval is
    Wilson's, for as many coin tosses as would vary as much as these pairs do.
    """
    count, share = sum(pairs), fmean(SHARES, pairs)
    # One imaginary pair of the greatest variance, so that a few alike pairs prove little.
    variance = (count * fmean([(each - share) ** 2 for each in SHARES], pairs) + 0.25) / count
    tosses = max(count, count * share * (1 - share) / variance)
    pull = _Z**2 / tosses
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = 0 if share == 0 else centre - margin, 1 if share == 1 else centre + margin
    return Elo(elo_of(share), elo_of(low), elo_of(high))


def elo_of(share: float) -> float:
    if share in (0, 1):
        return math.inf if share else -math.inf
    return 400 * math.log10(share / (1 - share))
