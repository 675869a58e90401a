"""`reference` against levels 1 to 3 of Debian's grhino, over GTP, at one second a move.

An argument, such as depth=5, gives `reference` options, for a quicker run.
"""

import sys

from benchmarks.common import play, sized, write
from referee.arena.hosts import usable_cores
from referee.execution.pool import LocalPool

GAMES = sized(20, 1)
REFERENCE = ":".join(["reference", *sized(sys.argv[1:], ["depth=1"])])

with LocalPool(len(usable_cores())) as pool:
    for level in (1, 2, 3):
        command = ["/usr/games/gtp-rhino", "-b", "0", "-l", str(level)]
        manifest = write(f"rhino{level}/bot.toml", f'command = {command}\nspeaks = "gtp"')
        records = play(pool, REFERENCE, manifest.removesuffix("/bot.toml"), GAMES).records
        winners = [record.players.get(record.winner) for record in records]
        wins, draws = winners.count("reference"), winners.count(None)
        passes = sum(record.all_moves.count("pass") for record in records)
        faults = [record.detail for record in records if record.fault]
        print(
            f"Level {level}: reference won {wins}, drew {draws} and lost {GAMES - wins - draws}. "
            f"Passes: {passes}. Faults: {faults or 'none'}",
            flush=True,
        )
