"""Thinks in the way that the option `habit` names, for as long as the option `stops` says."""

import multiprocessing
import resource
import subprocess
import threading
import time
from functools import cache, partial
from pathlib import Path

TABLE = {number: [number] for number in range(200_000)}


def cpu_time():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def rule(turn, processes=1):
    """Says whether to go on."""
    stops, seconds = turn.options["stops"], turn.options["ms"] / 1000
    if stops == "ours":
        return lambda: turn.time_left() > seconds
    clock = time.monotonic if stops == "own" else cpu_time
    end = clock() + (seconds if stops == "own" else seconds / processes)
    return lambda: clock() < end


def repeat(step, goes_on):
    steps = 0
    while goes_on():
        step()
        steps += 1
    return steps


def compute():
    sum(range(5000))


def fill_table():
    start = int(time.monotonic() * 1e6) % 199_000
    TABLE.update({number: [number] for number in range(start, start + 1000)})


def make_garbage():
    nodes = [[] for _ in range(1000)]
    for node in nodes:
        node.append(nodes)


def read_data():
    with Path("data.bin").open("rb") as data:
        data.seek(int(time.monotonic() * 1e6) % (15 << 20))
        data.read(1 << 20)


def in_threads(turn):
    goes_on, counts = rule(turn), []
    threads = [
        threading.Thread(target=lambda: counts.append(repeat(compute, goes_on))) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return sum(counts)


def in_worker(turn, began):
    if turn.options["stops"] == "own":
        turn.options["ms"] -= 1000 * (time.monotonic() - began)
    return repeat(compute, rule(turn, processes=2))


@cache
def kept_pool():
    return multiprocessing.Pool(2)


def in_pool(turn):
    return sum(kept_pool().starmap(in_worker, [(turn, time.monotonic())] * 2, chunksize=1))


def in_new_pool(turn):
    tasks = [(turn, time.monotonic())] * 2
    with multiprocessing.Pool(2) as pool:
        return sum(pool.starmap(in_worker, tasks, chunksize=1))


def asleep(turn, pollers=0, naps=1):
    def poll():
        while True:
            time.sleep(0.002)

    for _ in range(pollers + 1 - threading.active_count()):
        threading.Thread(target=poll, daemon=True).start()
    for _ in range(naps):
        time.sleep(turn.options["ms"] / 1000 / naps)
    return 0


STEPS = {
    "plain": compute,
    "helper": partial(subprocess.run, ["true"]),
    "table": fill_table,
    "garbage": make_garbage,
    "data": read_data,
}
OTHERS = {
    "threads": in_threads,
    "pool": in_pool,
    "new-pool": in_new_pool,
    "sleep": asleep,
    "naps": partial(asleep, naps=10),
    "pollers": partial(asleep, pollers=6),
}


def find_best_move(turn):
    habit = turn.options["habit"]
    if turn.options["proposes"]:
        turn.propose(turn.legal_moves[0])
    turn.report(nodes=repeat(STEPS[habit], rule(turn)) if habit in STEPS else OTHERS[habit](turn))
    return turn.legal_moves[0]
