"""The memory of the referee's own processes, and the CPU that the live screen takes."""

import os
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import REFEREE, sized, write_class
from referee.tournament.results.folders import is_results

ENTRIES = sized(64, 16)
SECONDS_WATCHED = sized(15, 0.5)


def start_in_terminal(size: tuple[int, int], *arguments: str) -> psutil.Popen:
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, size[::-1])
    variables = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    process = psutil.Popen([*REFEREE, *arguments], stdout=slave, stderr=slave, env=variables)
    os.close(slave)

    def discard_output() -> None:
        with suppress(OSError):
            while os.read(master, 65536):
                pass

    threading.Thread(target=discard_output, daemon=True).start()
    return process


def peak_memory(bots: str) -> None:
    """Resident sizes are added up, so shared pages count in each process."""
    run, peak, most = start_in_terminal((200, 60), "run", bots), 0, 0
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            workers = run.children()
            own = [
                run,
                *workers,
                *(launcher for worker in workers for launcher in worker.children()),
            ]
            peak, most = max(peak, sum(p.memory_info().rss for p in own)), max(most, len(own))
        time.sleep(0.02)
    assert run.returncode == 0
    print(f"{ENTRIES} instant bots: at most {peak / 2**20:.0f} MB in {most} processes")


def screen_cost(bots: str, size: tuple[int, int], pace: str) -> None:
    """The whole of each process is counted: for `run`, that includes scheduling and the store."""
    results = f"{bots}-{size[0]}-{pace}"
    run = start_in_terminal(size, "run", bots, "--out", results, "--pace", pace)
    while not is_results(Path(results)) and run.poll() is None:
        time.sleep(0.1)
    time.sleep(1)
    watch = start_in_terminal(size, "watch", results)
    time.sleep(1)
    run.cpu_percent(), watch.cpu_percent()
    time.sleep(SECONDS_WATCHED)
    shares = f"run {run.cpu_percent():.1f}%, watch {watch.cpu_percent():.1f}%"
    print(f"{size[0]}x{size[1]}, pace {pace}: {shares} of a core")
    for process in (watch, run):
        assert process.poll() is None
        process.terminate()
        process.wait()


peak_memory(write_class("class", ENTRIES))
for size, pace in [((80, 24), "0.1"), *sized([((200, 60), "0.1"), ((200, 60), "0.01")], [])]:
    screen_cost(write_class("class", ENTRIES), size, pace)
