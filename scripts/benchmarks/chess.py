"""`reference` against `negamax` at chess, at one second a move. Takes 40 minutes of one core."""

import argparse
from collections import Counter
from statistics import median

from benchmarks.common import forfeits_of, moves_of, play, sized
from referee.arena.hosts import usable_cores
from referee.arena.record import GameRecord
from referee.execution.pool import LocalPool


def ending(record: GameRecord) -> str:
    result = f"{record.players[record.winner]} won" if record.winner else "drawn"
    if record.fault:
        return f"{result} by forfeit ({record.ending})"
    return f"{result} {record.reason}"


def describe(entry: str, records: list[GameRecord], move_time: float) -> None:
    moves, limit_ms = moves_of(entry, records), 1000 * move_time
    depths = [move.info["depth"] for move in moves if "depth" in move.info] or [0]
    # The SDK interrupts a search up to a fifth of the limit, and at most 30 ms, before the end.
    cut_short = sum(move.ms >= limit_ms - min(30, limit_ms / 5) for move in moves)
    print(f"{entry}:")
    print(f"  Forfeits: {len(forfeits_of(entry, records))}")
    print(
        f"  Slowest of {len(moves):,} moves: {max((move.ms for move in moves), default=0):.0f} ms"
    )
    print(f"  Cut short by the clock: {cut_short:,}")
    print(f"  Still searching at the limit: {sum(move.ms >= limit_ms for move in moves):,}")
    print(f"  Median depth: {median(depths):g}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=sized(40, 1))
parser.add_argument("--move-time", type=float, default=sized(1.0, 0.1), metavar="S")
wanted = parser.parse_args()

with LocalPool(len(usable_cores())) as pool:
    records, seconds = play(
        pool, "reference", "negamax", wanted.games, game="chess", move_time=wanted.move_time
    )
points = sum(
    record.points[color]
    for record in records
    for color, entry in record.players.items()
    if entry == "reference"
)
print(f"reference scored {points:g} of {len(records)} ({points / len(records):.1%})")
print(f"From {len({record.opening for record in records})} openings, in {seconds / 60:.0f} minutes")
for text, count in Counter(map(ending, records)).most_common():
    print(f"  {count:2} {text}")
for entry in ("reference", "negamax"):
    describe(entry, records, wanted.move_time)
