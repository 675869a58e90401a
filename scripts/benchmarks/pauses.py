"""Stops a whole run 50 times, as a laptop's lid does. It must end as an unbroken run does.

Each pause outlasts both wall caps of a move and of a start. Takes 15 minutes, mostly idle.
"""

import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import FOLDER, REFEREE, conclude, outcome, sized, write, write_class
from referee.arena.clock import wall_cap_for

PAUSES = sized(50, 1)
MOVE_TIME, START_TIME = 0.1, 0.3
PAUSE = sized(2 * wall_cap_for(START_TIME) + 1, 0.5)
DICE = random.Random(1)
# Half of the bots compute and half sleep, so that most pauses fall in a move.
THINK = (
    "    end = time.thread_time() + 0.02\n    while time.thread_time() < end: pass\n",
    "    time.sleep(0.02)\n",
)
IN_C = """
    #include "kit.h"
    Move find_best_move(int board[8][8], int me) {
        Move moves[64];
        kit_legal_moves(board, me, moves);
        return moves[0];
    }
"""


def write_tournament() -> str:
    for number, bot in enumerate(sorted(Path(write_class("class", sized(14, 1))).iterdir())):
        heading, choice = bot.read_text().splitlines(keepends=True)
        bot.write_text(f"import time\n{heading}{THINK[number % 2]}{choice}")
    for name in ("built", "built-too"):
        write(f"class/{name}/bot.c", f"{IN_C}// {name}")
    limits = f"[limits]\nmove_time = {MOVE_TIME}\nstart_time = {START_TIME}"
    return write("cup.toml", f'seed = 1\nentries = ["class/*"]\n{limits}')


def pause(run: psutil.Process) -> None:
    """Every process, in any order, and wakes even those that the referee had frozen."""
    stopped: list[psutil.Process] = []
    while running := [p for p in (run, *run.children(recursive=True)) if p not in stopped]:
        stopped += running
        for process in DICE.sample(running, len(running)):
            with suppress(psutil.NoSuchProcess):
                process.suspend()
    time.sleep(PAUSE)
    for process in DICE.sample(stopped, len(stopped)):
        with suppress(psutil.NoSuchProcess):
            process.resume()


def main() -> None:
    command = [*REFEREE, "run", write_tournament(), "--jobs", "2", "--out"]
    unbroken, broken = str(FOLDER / "unbroken"), str(FOLDER / "broken")
    run = psutil.Popen([*command, broken], stdout=subprocess.DEVNULL)
    for count in range(PAUSES):
        time.sleep(DICE.uniform(0.05, 0.7))
        if run.poll() is not None:
            sys.exit(f"The run ended after {count} pauses, with status {run.returncode}.")
        pause(run)
    if status := run.wait():
        sys.exit(f"The run ended with status {status}.")
    subprocess.run([*command, unbroken], check=True, stdout=subprocess.DEVNULL)
    games, standings = outcome(broken)
    is_same = (games, standings) == outcome(unbroken)
    forfeits = sum("finished" not in facts for facts, _ in games)
    print(f"{PAUSES} pauses of {PAUSE:g} s: {forfeits} forfeits in {len(games)} games")
    print(f"Same games and standings as an unbroken run: {is_same}")
    subprocess.run([*REFEREE, "verify", broken], check=True, stdout=subprocess.DEVNULL)
    conclude(not is_same or forfeits > 0)


main()
