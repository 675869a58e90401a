"""The sequential test of "no better" against "better by a margin", on pairs of games.

It is the generalised sequential probability ratio test, as engine testers use it. Each
hypothesis gets the likeliest chances of the five outcomes of a pair that have its mean score.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

BOUND = math.log(0.95 / 0.05)  # of the ratio, either way, for error rates of 5%
SHARES = (0, 0.25, 0.5, 0.75, 1)
_UNSEEN = 0.001  # pairs, of an outcome that has not come up


def log_likelihood_ratio(pairs: Sequence[int], elo_low: float, elo_high: float) -> float:
    """`pairs` counts those with each of SHARES."""
    counts = tuple(count or _UNSEEN for count in pairs)
    return _misfit(counts, share_at(elo_low)) - _misfit(counts, share_at(elo_high))


def pairs_to_go(pairs: Sequence[int], margin: float) -> float:
    """The expected time for the ratio to reach a bound, taken as a Brownian motion."""
    step = share_at(margin) - 0.5
    # Four imaginary pairs, half way between the hypotheses, steady the first guesses.
    count = sum(pairs) + 4
    offsets = [share - 0.5 - step / 2 for share in SHARES]
    mean = sum(n * offset for n, offset in zip(pairs, offsets, strict=True)) / count
    spread = (sum(n * offset**2 for n, offset in zip(pairs, offsets, strict=True)) + 0.4) / count
    drift, variance = step * mean / spread, step**2 / spread
    ratio = min(max(log_likelihood_ratio(pairs, 0, margin), -BOUND), BOUND)
    ratio, pull = math.copysign(1, drift) * ratio, 2 * abs(drift) / variance
    if pull < 1e-3:
        return (BOUND**2 - ratio**2) / variance
    chance_ahead = math.expm1(-pull * (BOUND + ratio)) / math.expm1(-2 * pull * BOUND)
    return (2 * BOUND * chance_ahead - BOUND - ratio) / abs(drift)


def share_at(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


@lru_cache(maxsize=256)
def _misfit(counts: tuple[float, ...], mean: float) -> float:
    """How much less likely the pairs are with that mean than with their own, as a logarithm.

    The likeliest chances are the seen ones over 1 + tilt * (share - mean), for the one tilt at
    which they add up to 1.
    """
    terms = [(count, share - mean) for count, share in zip(counts, SHARES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        if sum(count * offset / (1 + tilt * offset) for count, offset in terms) > 0:
            low = tilt
        else:
            high = tilt
    return sum(count * math.log1p(tilt * offset) for count, offset in terms)
