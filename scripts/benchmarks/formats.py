"""In simulated classes of known strength: how well each format ranks, and how true ratings are.

An argument sets the number of classes of each kind, in place of 400. The first kind is
the same classes and games as in `scripts/bench ladder choice`.
"""

import random
import sys
from statistics import fmean

from benchmarks.common import sized
from referee.formats.ratings import Ratings
from tests.support.imagined_ladder import play_format

CLASSES = int(sys.argv[1]) if sys.argv[1:] else sized(400, 1)
FORMATS = {
    "knockout": ("knockout", {}),
    "double-elimination": ("double-elimination", {}),
    "swiss": ("swiss", {}),
    "league-knockout, Swiss": ("league-knockout", {"league": "swiss"}),
    "league-knockout": ("league-knockout", {}),
    "round-robin": ("round-robin", {}),
}
KINDS = {
    "32, normal 300": lambda dice: [dice.gauss(0, 300) for _ in range(32)],
    "12, normal 150": lambda dice: [dice.gauss(0, 150) for _ in range(12)],
    "60, normal 500": lambda dice: [dice.gauss(0, 500) for _ in range(60)],
    "20, even over 1,000": lambda dice: dice.sample([1000 * n / 19 for n in range(20)], 20),
    "30, in two camps": lambda dice: [
        dice.gauss(700 * (dice.random() < 0.3), 120) for _ in range(30)
    ],
}


def one_class(kind: str, name: str, rules: dict, seed: int) -> list[float]:
    strengths = KINDS[kind](random.Random(seed))
    elo = {str(n): strength - fmean(strengths) for n, strength in enumerate(strengths)}
    tournament, games = play_format(strengths, name, seed, **rules)
    best = sorted(elo, key=elo.get, reverse=True)[:3]
    found = [placing.entry for placing in tournament.placings()[:3]]
    ratings = Ratings(tournament.matches())
    covered = fmean(abs(ratings.elo(e) - elo[e]) <= ratings.margin(e) for e in elo)
    return [games, found[0] == best[0], len({*found} & {*best}), {*found} == {*best}, covered]


for kind in KINDS:
    print(f"\n{kind:24} games  winner  of top 3  all three  intervals cover")
    for title, (name, rules) in FORMATS.items():
        classes = [one_class(kind, name, rules, seed) for seed in range(CLASSES)]
        games, winner, shared, exact, covered = map(fmean, zip(*classes, strict=True))
        print(
            f"{title:24}{games:6.0f}{winner:8.0%}{shared:10.2f}{exact:11.0%}{covered:17.1%}",
            flush=True,
        )
