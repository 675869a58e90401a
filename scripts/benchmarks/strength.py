"""`reference` against `sample`, at one second a move. Takes 40 minutes of one core."""

from statistics import median

from benchmarks.common import forfeits_of, moves_of, play, sized
from referee.arena.hosts import usable_cores
from referee.execution.pool import LocalPool

GAMES = sized(100, 2)

with LocalPool(len(usable_cores())) as pool:
    records = play(pool, sized("reference", "reference:depth=2"), "sample", GAMES).records
for color in ("black", "white"):
    games = [record for record in records if record.players[color] == "reference"]
    wins = sum(record.winner == color for record in games)
    fewest = min(record.score[color] for record in games)
    print(f"As {color}: won {wins} of {len(games)}, with {fewest} discs at the least")
moves = moves_of("reference", records)
print(f"Forfeits: {len(forfeits_of('reference', records))}")
print(f"Slowest of {len(moves):,} moves: {max(move.ms for move in moves):.0f} ms")
print(f"Median depth: {median(move.info['depth'] for move in moves):g}")
