"""Are the right bots forfeited, beside twice as many busy loops as cores? Takes 20 minutes.

Arguments choose parts: nodes, short, second, jvm. The default is all of them.
The part `quota` adds no load, and needs a CPU quota, such as `docker run --cpus 0.5` sets.
"""

import sys
from statistics import mean

from benchmarks.common import (
    FOLDER,
    busy_loops,
    forfeits_of,
    moves_of,
    play,
    sized,
    write,
)
from referee.arena.hosts import usable_cores
from referee.arena.hosts.linux.quota import cpu_quota
from referee.arena.spec import Limits
from referee.execution.pool import LocalPool

CORES = len(usable_cores())
HALF_PLAYED = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2"

OPENING = HALF_PLAYED + sized("", "h2h1h3h4g4c6g5h5b6c7d6e6f6g6h6h7a7b7a8d7e7f7g7g8")
PYTHON_BOT = """
    import time

    def find_best_move(turn):
        seconds = turn.options["seconds"]
        if turn.options["asleep"]:
            time.sleep(seconds)
        else:
            end = time.thread_time() + seconds
            while time.thread_time() < end:
                pass
        return turn.legal_moves[0]
"""
# The JVM does the thinking, and a few lines of Python pass the messages.
JVM_BOT = {
    "bot.toml": 'build = ["javac", "Think.java"]',
    "Think.java": """
        public class Think {
            public static void main(String[] arguments) throws Exception {
                var threads = java.lang.management.ManagementFactory.getThreadMXBean();
                var input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
                for (String line; (line = input.readLine()) != null; System.out.println()) {
                    long ms = Long.parseLong(line);
                    long end = threads.getCurrentThreadCpuTime() + ms * 1_000_000;
                    if (ms < 0) Thread.sleep(-ms);
                    while (threads.getCurrentThreadCpuTime() < end) {}
                }
            }
        }
    """,
    "bot.py": """
        import subprocess

        jvm = subprocess.Popen(["java", "Think"], stdin=-1, stdout=-1, bufsize=0)

        def think(ms):
            jvm.stdin.write(b"%d\\n" % ms)
            assert jvm.stdout.readline()

        think(50)

        def find_best_move(turn):
            think(round(turn.options["seconds"] * (-1000 if turn.options["asleep"] else 1000)))
            return turn.legal_moves[0]
    """,
}


def judge(pool: LocalPool, label: str, bot: str, limit: float, moves: int, late: int) -> None:
    """`moves` by a bot at 90% of the limit, and `late` by each that is 10% over limit and grace."""
    over = round(1.1 * (limit + Limits.grace), 4)
    for clock in ("fair", "wall"):
        for seconds, asleep in ((round(0.9 * limit, 4), False), (over, False), (over, True)):
            wanted = late if seconds == over else moves
            wanted = sized(wanted if clock == "fair" else min(wanted, late // 5), 1)
            entry = f"{bot}:seconds={seconds},asleep={asleep}"
            charges, forfeits, games = [], 0, CORES
            while len(charges) < wanted:
                records = play(
                    pool, entry, entry, games, OPENING, move_time=limit, clock=clock
                ).records
                assert {record.ending for record in records} <= {"finished", "timeout"}
                charges += [m.ms for record in records for m in record.moves if not m.is_forced]
                charges += [evidence.used_ms for record in records for evidence in record.evidence]
                forfeits += sum(record.ending == "timeout" for record in records)
                games = max(CORES, wanted - len(charges)) if forfeits == len(charges) else CORES
            doing = "asleep" if asleep else "computing"
            print(
                f"{label:6} {limit:g} s limit, {clock} clock, {doing} "
                f"for {seconds * 1000:g} ms: forfeited in {forfeits} of {len(charges)} moves "
                f"(charged {min(charges):.0f} to {max(charges):.0f} ms)",
                flush=True,
            )


def nodes_a_move(pool: LocalPool, clock: str) -> float:
    """Over the moves that use the whole second, that is, before the exact endgame."""
    records = play(pool, "reference", "sample", CORES, clock=clock).records
    assert clock == "wall" or not forfeits_of("reference", records)
    moves = [move for game in records for move in moves_of("reference", [game])[:20]]
    return mean(move.info["nodes"] for move in moves)


def compare_nodes(pool: LocalPool) -> None:
    """The machine's speed drifts, so it is measured idle both before and after."""
    before = nodes_a_move(pool, "fair")
    with busy_loops(2 * CORES):
        loaded = {clock: nodes_a_move(pool, clock) for clock in ("fair", "wall")}
    idle = mean([before, nodes_a_move(pool, "fair")])
    for clock, nodes in loaded.items():
        print(
            f"reference, {clock} clock: {nodes:,.0f} nodes a move, {nodes / idle:.0%} of idle",
            flush=True,
        )


def main(parts: list[str]) -> None:
    python = write("python.py", PYTHON_BOT)
    jvm = str(FOLDER / "jvm")
    for name, text in JVM_BOT.items():
        write(f"jvm/{name}", text)
    with LocalPool(CORES) as pool:
        if "nodes" in parts:
            compare_nodes(pool)
        if "quota" in parts:
            if (quota := cpu_quota()) >= 1:
                sys.exit("Start this under a CPU quota of less than one core.")
            print(f"A quota of {quota:g} cores: {CORES} game at a time")
            judge(pool, "Python", python, 0.1, moves=500, late=100)
        with busy_loops(2 * CORES):
            if "short" in parts:
                judge(pool, "Python", python, 0.1, moves=1000, late=400)
            if "second" in parts:
                judge(pool, "Python", python, 1.0, moves=50, late=20)
            if "jvm" in parts:
                judge(pool, "JVM", jvm, 1.0, moves=50, late=20)


main(sys.argv[1:] or sized(["nodes", "short", "second", "jvm"], ["short"]))
