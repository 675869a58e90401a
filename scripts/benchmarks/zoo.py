"""Is every honest bot safe, and every overrunning bot late, at any load? Takes 40 minutes.

The bots are in scripts/zoo. An honest one stops by the referee's clock or by its own wall clock,
with a margin. An overrunning one works or sleeps for half as long again as limit and grace.
"""

import argparse
import os
import shutil
from collections import defaultdict
from dataclasses import replace
from statistics import mean, median
from typing import NamedTuple

from environment import ROOT

from benchmarks.common import FOLDER, busy_loops, conclude, sized
from referee.arena.hosts import usable_cores
from referee.arena.record import GameRecord
from referee.arena.spec import GameSpec, Limits
from referee.execution.pool import LocalPool
from referee.execution.trials import play_all
from referee.tournament.config.plan import Overrides
from referee.tournament.contest import Contest
from referee.tournament.resume import open_for_run
from referee.tournament.series.plan import SeriesOptions, plan_friendly

CORES = len(usable_cores())
COMMON = ["plain", "helper", "table", "garbage", "data"]
HABITS = {
    "python": [*COMMON, "threads", "pool", "new-pool"],
    "java": [*COMMON, "pool"],
    "c": [*COMMON, "threads"],
    "javascript": [*COMMON, "pool"],
}
ASLEEP = {"python": ["sleep", "naps", "pollers"]} | {kit: ["sleep"] for kit in list(HABITS)[1:]}
LAST_SIX = (
    "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2h2h1h3h4g4c6g5h5b6c7"
    "d6e6f6g6h6h7a7b7a8d7e7f7g7g8"
)


class Trial(NamedTuple):
    limit: float
    margin: float
    opening: str | None
    honest_moves: int
    late_games: int  # for each kind


TRIALS = {"short": Trial(0.1, 0.04, None, 10_000, 5), "second": Trial(1.0, 0.1, LAST_SIX, 1, 1)}


class Kind(NamedTuple):
    language: str
    habit: str
    stops: str  # ours, own or late

    def __str__(self) -> str:
        return " ".join(self)


def game_of(language: str, opening: str | None, has_data: bool) -> GameSpec:
    folder = FOLDER / f"{language}-{has_data}-{bool(opening)}"
    shutil.copytree(ROOT / "scripts" / "zoo" / language, folder)
    if has_data:
        (folder / "data.bin").write_bytes(os.urandom(16 << 20))
    plan = plan_friendly((str(folder), str(folder)), SeriesOptions(1, opening), Overrides(seed=1))
    with open_for_run(folder.with_suffix(".results"), plan, False, print) as store:
        contest = Contest(store)
        return contest.spec(next(iter(contest.format.due())))


class Zoo:
    def __init__(self, trial: Trial, only: str) -> None:
        self._trial = trial
        self._games = {
            (language, has_data): game_of(language, trial.opening, has_data)
            for language in HABITS
            for has_data in (False, True)
        }
        kinds = [
            Kind(language, habit, stops)
            for language, habits in HABITS.items()
            for stops in ("ours", "own", "late")
            for habit in habits + ASLEEP[language] * (stops == "late")
        ]
        self.honest = [kind for kind in kinds if kind.stops != "late" and only in str(kind)]
        self.late = [kind for kind in kinds if kind.stops == "late" and only in str(kind)]

    def play(self, pool: LocalPool, kinds: list[Kind]) -> dict[Kind, list[GameRecord]]:
        records = defaultdict(list)
        for kind, record in zip(kinds, play_all(pool, [*map(self._spec, kinds)]), strict=True):
            records[kind].append(record)
        return records

    def _spec(self, kind: Kind) -> GameSpec:
        limit, margin = self._trial[:2]
        seconds = {"ours": margin, "own": limit - margin, "late": 1.5 * (limit + Limits.grace)}
        # As their kits advise, for a collector that may pause for longer than the margin.
        collects = kind.language in ("java", "javascript") and kind.habit in ("table", "garbage")
        options = kind._asdict() | {kind.habit: 1, kind.stops: 1}
        options["ms"] = round(1000 * seconds[kind.stops])
        options["proposes"] = int(collects and kind.stops != "late")
        spec = self._games[kind.language, kind.habit == "data"]
        bots = tuple(replace(bot, options=options) for bot in spec.bots)
        return replace(spec, bots=bots, limits=replace(spec.limits, move_time=limit))


def moves_in(records: list[GameRecord]) -> list:
    return [move for record in records for move in record.moves if not move.is_forced]


def try_load(zoo: Zoo, trial: Trial, load: int) -> tuple[dict[Kind, list], int]:
    """Most of the load is other games, since busy loops alone would make this take hours."""
    loops = CORES * round(load / 4)
    with LocalPool(CORES * load - loops) as pool, busy_loops(loops):
        rounds = -(-trial.honest_moves // (55 * max(len(zoo.honest), 1)))
        records = zoo.play(pool, zoo.honest * rounds + zoo.late * trial.late_games)
    moves = {kind: moves_in(records[kind]) for kind in zoo.honest}
    wrong = [(kind, game) for kind in zoo.honest for game in records[kind] if game.fault]
    forfeits = len(wrong)
    late = [(kind, game) for kind in zoo.late for game in records[kind]]
    wrong += [(kind, game) for kind, game in late if game.moves or game.ending != "timeout"]
    every = [move for kind in moves for move in moves[kind]]
    cut_short = sum(move.ms >= 1000 * (trial.limit + Limits.grace) - 0.01 for move in every)
    stretch = median([move.wall_ms / move.ms for move in every if move.ms] or [0])
    print(
        f"{trial.limit:g} s limit, load {load} (moves took {stretch:.1f} times their charge): "
        f"{forfeits} forfeits in {len(every):,} honest moves, of which {cut_short} fell back on a "
        f"proposal; {len(wrong) - forfeits} passes in {len(late)} overruns",
        flush=True,
    )
    for kind, game in wrong:
        charges = [round(move.ms) for move in game.moves[-3:]]
        print(f"    {kind}: {game.detail} {charges} {[e.readings for e in game.evidence]}")
    return moves, len(wrong)


def print_shares(kinds: list[Kind], by_load: dict[int, dict[Kind, list]]) -> None:
    def thought(moves: list) -> tuple[float, float]:
        steps = [move.info["nodes"] for move in moves if "nodes" in move.info]
        return mean([move.ms for move in moves] or [0]), mean(steps or [0])

    (_, idle), *loaded = by_load.items()
    print("Thinking time, and in brackets work done, as a share of that at the first load")
    print(f"{'':26}{'first':>8}", *(f"{f'load {load}':>13}" for load, _ in loaded))
    for kind in kinds:
        time, work = thought(idle[kind])
        shares = (thought(moves[kind]) for _, moves in loaded)
        cells = (f"{t / (time or 1):6.0%} ({w / (work or 1):4.0%})" for t, w in shares)
        print(f"{kind!s:26}{time:5.0f} ms", *cells, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trial", choices=TRIALS, help="the default is both")
    parser.add_argument("--loads", type=int, nargs="+", default=[1, 3, 8], help="for each core")
    parser.add_argument("--moves", type=int, help="honest moves at each load")
    parser.add_argument("--only", default="", help='kinds whose name has this, such as "c helper"')
    arguments = parser.parse_args(
        sized(None, ["--trial=short", "--loads=1", "--moves=1", "--only=plain late"])
    )
    wrong = 0
    for name in [arguments.trial] if arguments.trial else TRIALS:
        trial = TRIALS[name]._replace(honest_moves=arguments.moves or TRIALS[name].honest_moves)
        zoo, by_load = Zoo(trial, arguments.only), {}
        for load in arguments.loads:
            by_load[load], count = try_load(zoo, trial, load)
            wrong += count
        print_shares(zoo.honest, by_load)
    conclude(bool(wrong))


main()
