"""What a round robin costs the referee at 20 and 200 entries, and how busy it keeps the cores.

The argument `costs`, `swiss` or `thinking` runs that part alone.
"""

import os
import pickle
import random
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median

from rich.console import Console

from benchmarks.common import FOLDER, REFEREE, sized, write, write_class
from referee.arena.hosts import usable_cores
from referee.entries.display_names import Names
from referee.execution.executor import Event, Job, Played
from referee.execution.pool import LocalPool
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.resume import open_for_run
from referee.tournament.runner import Runner
from referee.views.terminal.live.screen import show

THINKER = """
    import time

    def find_best_move(turn):
        if len(turn.moves) >= LAST_MOVE:
            return "resign"  # to save time; short games only make their set-up weigh more
        until = time.thread_time() + 0.9
        while time.thread_time() < until:
            pass
        return turn.legal_moves[0]
"""


class Replayer:
    """Answers each job with a real game's record. Both are pickled, as for a real worker."""

    capacity = 8

    def __init__(self, records: list) -> None:
        self._records = list(map(pickle.dumps, records))
        self._jobs: list[Job] = []
        self._dice = random.Random(1)

    def submit(self, job: Job) -> None:
        pickle.dumps(job)
        self._jobs.append(job)

    def events(self, timeout: float) -> list[Event]:
        fixture = self._jobs.pop(self._dice.randrange(len(self._jobs))).key
        record = pickle.loads(self._dice.choice(self._records))
        players = dict(zip(record.players, fixture[2:], strict=True))
        return [Played(fixture, replace(record, players=players))]


def league(bots: str, executor, format_name: str = "round-robin") -> tuple[Path, int, float]:
    """As `referee run` plays it, with the store, the live feed and a line for each game."""
    plan = plan_tournament(Path(bots), Overrides(format=format_name))
    results = Path(tempfile.mkdtemp(dir=FOLDER))
    with open_for_run(results, plan, False, print) as store, Path(os.devnull).open("w") as nowhere:
        started, contest = time.perf_counter(), Contest(store, Names.PUBLIC)
        show(
            contest,
            Runner(contest, executor).play(),
            Console(file=nowhere, markup=False, highlight=False),
        )
        return results, len(contest.game_ids), time.perf_counter() - started


def records_in(results: Path) -> list:
    with open_for_run(results, None, False, print) as store:
        return [game.record for game in store.games()]


def seconds_to_open(command: str, results: Path) -> float:
    started = time.perf_counter()
    subprocess.run([*REFEREE, command, results], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


@cache
def real_records() -> list:
    with LocalPool(None) as pool:
        return records_in(league(write_class("six", sized(6, 2)), pool)[0])


def costs() -> None:
    replayer = Replayer(real_records())
    small, large = write_class("small", sized(20, 3)), write_class("large", sized(200, 4))
    before = [league(small, replayer) for _ in range(5)]
    results, games, seconds = league(large, replayer)
    after = [league(small, replayer) for _ in range(5)]
    usual = median(seconds / games for _, games, seconds in before + after)
    print(f"A game at 20 entries: {usual * 1000:.2f} ms")
    each = seconds / games
    print(f"A game at 200, of {games:,}: {each * 1000:.2f} ms, or {each / usual:.2f} times that")
    print(f"Most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for command in ("standings", "watch"):
        times = sorted(seconds_to_open(command, results) for _ in range(sized(5, 1)))
        print(f"`{command}`: {median(times):.2f} s ({times[0]:.2f} to {times[-1]:.2f})", flush=True)


def swiss() -> None:
    for size in sized((600, 2000), [8]):
        bots = write_class(f"swiss-{size}", size)
        file = write(f"swiss-{size}.toml", f'entries = ["{Path(bots).name}/*"]\nswiss.rounds = 3')
        results, games, _ = league(file, Replayer(real_records()), "swiss")
        seconds = median(seconds_to_open("standings", results) for _ in range(sized(5, 1)))
        print(f"`standings` on a Swiss of {size:,}, {games:,} games: {seconds:.2f} s", flush=True)


def thinking() -> None:
    cores = len(usable_cores())
    thinkers = [
        Path(write(f"thinkers/bot{n}.py", THINKER.replace("LAST_MOVE", sized("24", "1"))))
        for n in range(cores + 1)
    ]
    with LocalPool(cores) as pool:
        results, games, seconds = league(str(thinkers[0].parent), pool)
    moves = sum(not move.is_forced for record in records_in(results) for move in record.moves)
    share = moves * 0.9 / seconds / cores
    print(f"Thinking, at 0.9 s a move over {games} games: {share:.1%} of the cores")


for part in (costs, swiss, thinking):
    if sys.argv[1:] in ([], [part.__name__]):
        part()
