import math
import random

import pytest

from referee.formats.series.elo import elo_difference
from referee.formats.series.sprt import SHARES


def test_three_points_in_four_is_191_elo():
    estimate, low, high = elo_difference([0, 0, 20, 0, 20])
    assert low < estimate < high and round(estimate) == 191


def test_a_clean_sweep_has_only_a_lower_bound():
    estimate, low, high = elo_difference([0, 0, 0, 0, 10])
    assert estimate == high == math.inf and 0 < low < 400


@pytest.mark.parametrize("pairs", [10, 50])
@pytest.mark.parametrize(("share", "opening_bias"), [(0.5, 0), (0.7, 0), (0.6, 0.3)])
def test_the_interval_covers_the_truth_about_95_times_in_100(pairs, share, opening_bias):
    dice, truth = random.Random(1), 400 * math.log10(share / (1 - share))

    def pair():
        return sum(dice.random() < share + side * opening_bias for side in (1, -1)) / 2

    samples = [[pair() for _ in range(pairs)] for _ in range(1000)]
    intervals = [elo_difference([*map(shares.count, SHARES)]) for shares in samples]
    assert 930 <= sum(low <= truth <= high for _, low, high in intervals) <= 990
