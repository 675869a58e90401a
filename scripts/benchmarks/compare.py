"""How often `compare` is wrong, and how many games it takes, in simulated comparisons."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import NormalDist, fmean

from benchmarks.common import sized
from referee.formats.series.sprt import share_at
from tests.support.comparisons import compare, imagined_games

COMPARISONS, MARGIN, JOBS = sized(2000, 5), 50, 4
DRAWS = (0.04, 0.5)  # as in Reversi, and between chess engines


def one(elo: float, draws: float, seed: int) -> tuple[str, int]:
    games = cache(imagined_games(elo, draws, f"{elo}/{draws}/{seed}"))
    done = compare(games, MARGIN, JOBS, random.Random(seed))
    return done.verdict, 2 * done.pairs.judged


def fixed_length(draws: float) -> float:
    """The games of a test with the same two error rates, and a length that is set beforehand."""
    shares = 0.5, share_at(MARGIN)
    spreads = sum((share * (1 - share) - draws / 4) ** 0.5 for share in shares)
    return (NormalDist().inv_cdf(0.95) * spreads / (shares[1] - shares[0])) ** 2


def main() -> None:
    with ProcessPoolExecutor() as cores:
        for draws in DRAWS:
            print(f"With {draws:.0%} draws, a fixed test needs {fixed_length(draws):.0f} games.")
            for elo in (0, MARGIN, MARGIN // 2, 4 * MARGIN):
                seeds = range(COMPARISONS if elo in (0, MARGIN) else COMPARISONS // 5)
                done = list(cores.map(partial(one, elo, draws), seeds, chunksize=50))
                stronger = fmean(verdict == "stronger" for verdict, _ in done)
                games = fmean(games for _, games in done)
                print(
                    f"  {elo:+4} Elo: {stronger:6.1%} of {len(done)} stronger, in {games:.0f} games"
                )


if __name__ == "__main__":
    main()
