"""Is a bot that spends 95% of its bank safe, and one that spends 110% late? Takes 4 minutes.

They play beside twice as many busy loops as cores, and measure their own CPU time or sleep.
"""

from benchmarks.common import busy_loops, play, sized, write
from referee.arena.hosts import usable_cores
from referee.execution.pool import LocalPool

CORES = len(usable_cores())
BANK, MOVE_TIME, GAMES = sized(1.0, 0.05), 0.001, sized(20, 1)
TWENTY_EMPTIES = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2h2h1h3h4g4c6g5h5b6c7"
SPENDER = """
    import time

    spent = 0

    def find_best_move(turn):
        global spent
        options = turn.options
        if spent < options["moves"]:
            spent += 1
            seconds = options["seconds"] / options["moves"]
            if options["asleep"]:
                time.sleep(seconds)
            else:
                end = time.thread_time() + seconds
                while time.thread_time() < end:
                    pass
        return turn.legal_moves[0]
"""


def main() -> None:
    bot = write("spender.py", SPENDER)
    with LocalPool(CORES) as pool, busy_loops(2 * CORES):
        for share in (0.95, 1.1):
            for moves, asleep in ((1, False), (5, False), (5, True)):
                entry = f"{bot}:seconds={share * BANK},moves={moves},asleep={asleep}"
                records = play(
                    pool, entry, "sample", GAMES, TWENTY_EMPTIES, move_time=MOVE_TIME, bank=BANK
                ).records
                assert {record.ending for record in records} <= {"finished", "timeout"}
                late = sum(record.players.get(record.fault) == "spender" for record in records)
                doing = "asleep" if asleep else "computing"
                print(
                    f"{share:.0%} {doing}, over {moves} moves: late in {late} of {GAMES} games",
                    flush=True,
                )


main()
