"""Kills a run 100 times at random moments. It must end as an unbroken run does, leaving nothing."""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import FOLDER, REFEREE, outcome, sized, write_class
from referee.arena.hosts.linux import kernel
from referee.tournament.results.folders import is_results

KILLS = sized(100, 2)
ENTRIES = sized(64, 16)
DICE = random.Random(1)


def survivors() -> list[psutil.Process]:
    """Orphans become this script's children, so none can hide."""
    deadline = time.monotonic() + 10
    while (left := psutil.Process().children(recursive=True)) and time.monotonic() < deadline:
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
        time.sleep(0.01)
    return left


def strike(run: subprocess.Popen) -> str:
    """Worker and launcher deaths do not stop a run, so the referee is killed soon after."""
    how = DICE.choice(["referee", "its group", "ctrl-c", "a worker", "a launcher"])
    with suppress(psutil.NoSuchProcess, IndexError):
        if how in ("a worker", "a launcher"):
            worker = DICE.choice(psutil.Process(run.pid).children())
            (worker if how == "a worker" else worker.children()[0]).kill()
            time.sleep(DICE.uniform(0, 0.3))
    if how in ("its group", "ctrl-c"):
        os.killpg(run.pid, signal.SIGINT if how == "ctrl-c" else signal.SIGKILL)
    else:
        run.kill()
    run.wait()
    return how


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
    command = [*REFEREE, "run", write_class("class", ENTRIES), "--out"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    unbroken, broken = str(FOLDER / "unbroken"), str(FOLDER / "broken")
    subprocess.run([*command, unbroken], check=True, **quiet)
    kills, left = Counter(), 0
    while kills.total() < KILLS:
        paced = [*command, broken, "--pace", "0.008"]
        run = subprocess.Popen(paced, start_new_session=True, **quiet)
        time.sleep(DICE.uniform(0.2, 2.2))
        if run.poll() is not None:
            sys.exit(f"The run ended after {kills.total()} kills, with status {run.returncode}.")
        kills[strike(run)] += 1
        for process in survivors():
            print(f"Left after 10 s: {process}", flush=True)
            left += 1
    stored = len(outcome(broken)[0]) if is_results(Path(broken)) else 0
    subprocess.run([*command, broken], check=True, **quiet)
    is_same = outcome(broken) == outcome(unbroken)
    print(f"Killed: {dict(kills)}")
    print(f"{stored} of {len(outcome(broken)[0])} games were stored between kills")
    print(f"Same games and standings as an unbroken run: {is_same}. Processes left: {left}")
    subprocess.run([*REFEREE, "verify", broken], check=True, stdout=subprocess.DEVNULL)
    sys.exit(not is_same or left > 0)


main()
