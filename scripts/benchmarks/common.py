"""What the benchmarks share: bots from text, friendly games, and load."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from textwrap import dedent
from time import perf_counter
from typing import NamedTuple

from referee.arena.record import GameRecord
from referee.execution.pool import LocalPool
from referee.tournament.config.plan import Overrides
from referee.tournament.contest import Contest
from referee.tournament.resume import open_for_run
from referee.tournament.runner import Runner
from referee.tournament.series.plan import SeriesOptions, plan_friendly

INSTANT = "def find_best_move(turn):\n    return turn.legal_moves[0]\n"
TINY = "BENCH_TINY" in os.environ
REFEREE = [sys.executable, "-m", "referee"]

_scratch = tempfile.TemporaryDirectory(prefix="bench-")
FOLDER = Path(_scratch.name)


class Series(NamedTuple):
    records: list[GameRecord]
    seconds: float


def sized(usual, tiny):
    return tiny if TINY else usual


def conclude(problem: object) -> None:
    """A tiny run is too small to judge by, and may be on a busy machine."""
    sys.exit(0 if TINY else problem or 0)


def write(name: str, text: str) -> str:
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text))
    return str(path)


def write_class(name: str, size: int) -> str:
    """Instant, deterministic bots that all play differently."""
    for number in range(size):
        pick = f"({number} * turn.position.count(0) // 3 + {number}) % len(turn.legal_moves)"
        write(f"{name}/bot{number}.py", INSTANT.replace("[0]", f"[{pick}]"))
    return str(FOLDER / name)


def play(
    pool: LocalPool,
    first: str,
    second: str,
    games: int,
    opening: str | None = None,
    game: str | None = None,
    keep_alive: bool = False,
    **limits,
) -> Series:
    """As `referee play` does it, with the store and the live feed."""
    plan = plan_friendly(
        (first, second),
        SeriesOptions(games, opening, keep_alive=keep_alive),
        Overrides(game=game, seed=1),
    )
    settings = replace(plan.settings, limits=replace(plan.settings.limits, **limits))
    results = Path(tempfile.mkdtemp(dir=FOLDER))
    with open_for_run(results, replace(plan, settings=settings), False, print) as store:
        runner = Runner(Contest(store), pool)
        started = perf_counter()
        for _ in runner.play():
            pass
        seconds = perf_counter() - started
        return Series([stored.record for stored in store.games()], seconds)


def outcome(results: str) -> tuple:
    export = json.loads(subprocess.check_output([*REFEREE, "export", results, "--to", "json"]))
    keys = ("match", "black", "white", "seed", "opening", "ending", "score")
    games = [([g[key] for key in keys], [m["move"] for m in g["moves"]]) for g in export["games"]]
    return sorted(games, key=str), export["standings"]


def moves_of(entry: str, records: list[GameRecord]) -> list:
    return [
        move
        for record in records
        for move in record.moves
        if record.players[move.color] == entry and not move.is_forced
    ]


def forfeits_of(entry: str, records: list[GameRecord]) -> list[GameRecord]:
    return [record for record in records if record.players.get(record.fault) == entry]


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    """Each in a session of its own, since Linux may share a core by session."""
    code = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"
    command = [sys.executable, "-c", code]
    loops = [subprocess.Popen(command, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
