"""When the referee cannot tell whose fault it was, it is not the bot's."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from referee.arena.hosts.linux.quota import cpu_quota
from referee.execution.executor import Failed, Played
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store
from referee.tournament.runner import Runner
from tests.support.commands import eventually
from tests.support.files import write
from tests.support.machine import needs_linux, needs_program
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES

pytestmark = needs_linux

TOP = """
    import os, signal, subprocess, sys, threading, time

    def compute(seconds):
        end = time.thread_time() + seconds
        while time.thread_time() < end:
            pass

    def await_the_pause():
        open("waiting", "w").close()
        while os.path.exists("waiting"):
            time.sleep(0.005)
"""


def outcome_with_a_pause(table, spec, seconds, with_bots=True):
    worker = table.worker()
    table.submit(spec)

    def sign():
        with suppress(psutil.Error):
            folders = (Path(process.cwd()) for process in worker.children(recursive=True))
            return next((f / "waiting" for f in folders if (f / "waiting").exists()), None)

    waiting = eventually(sign)
    stopped = [worker, *worker.children(recursive=True) * with_bots]
    for process in stopped:
        process.suspend()
    waiting.unlink()
    time.sleep(seconds)
    for process in reversed(stopped):
        process.resume()
    return table.outcome()


@pytest.mark.parametrize("clock", ["fair", "wall"])
@pytest.mark.parametrize("stage", ["move", "start", "build"])
@pytest.mark.thorough
def test_a_pause_of_the_whole_machine_is_excused(table, stage, clock):
    move = "await_the_pause()\n" * (stage == "move") + "assert turn.time_left() > 0\nreturn 'c5'"
    bot = table.bot(move, TOP + "\n    await_the_pause()" * (stage == "start"))
    if stage == "build":
        write("built/bot.py", bot.read_text())
        write("built/make.py", TOP + "\n    await_the_pause()")
        bot = write("built/bot.toml", 'build = ["python", "make.py"]').parent
    limit = {f"{stage}_time": 2, "clock": clock}
    outcome = outcome_with_a_pause(table, table.spec(bot, opening=ONE_MOVE_TO_WIN, **limit), 2.5)
    assert outcome.record.ending == "finished", outcome.record.detail


@pytest.mark.thorough
def test_a_rival_that_is_woken_with_the_run_does_not_think_on(table):
    ponders = TOP + "\n    threading.Thread(target=compute, args=[60], daemon=True).start()"
    bots = (
        table.bot("await_the_pause()\ntime.sleep(1.5)\nreturn 'f5'", TOP),
        table.bot("return 'c5'", ponders, name="bob"),
    )
    spec = table.spec(*reversed(bots), opening=ONE_MOVE_TO_WIN[:-2])
    assert outcome_with_a_pause(table, spec, 0.3).record.moves[1].ms < 300


@pytest.mark.thorough
def test_an_answer_that_came_while_the_referee_was_stopped_is_not_called_late(table):
    move = """
        await_the_pause()
        threading.Timer(0.05, compute, [60]).start()
        return "c5"
    """
    spec = table.spec(table.bot(move, TOP), opening=ONE_MOVE_TO_WIN, move_time=0.5)
    outcome = outcome_with_a_pause(table, spec, 3, with_bots=False)
    assert isinstance(outcome, Failed) or outcome.record.ending == "finished"


def test_a_bot_that_stops_itself_is_continued(table):
    bot = table.bot("os.kill(os.getpid(), signal.SIGSTOP)\nreturn 'c5'", TOP)
    assert table.play(bot, opening=ONE_MOVE_TO_WIN).ending == "finished"


@pytest.mark.thorough
def test_a_bot_that_keeps_stopping_itself_cannot_stall_the_game(table):
    bot = table.bot("while True: os.kill(os.getpid(), signal.SIGSTOP)", TOP)
    record = table.play(bot, move_time=0.05)
    assert (record.ending, record.fault) == ("timeout", "black")


@pytest.mark.thorough
@needs_program("cc")
def test_a_child_that_borrows_its_parents_memory_is_not_counted(table):
    """Every helper program does for a moment. This one takes long enough to be seen twice."""
    source = """
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        #include "kit.h"
        char *volatile table;
        Move find_best_move(int board[8][8], int me) {
            table = memset(malloc(120 << 20), 1, 120 << 20);
            if (!vfork()) {
                usleep(500000);
                _exit(0);
            }
            return (Move){4, 2};
        }
    """
    record = table.play(write("ada/bot.c", source).parent, opening=ONE_MOVE_TO_WIN, memory_mb=200)
    assert record.ending == "finished", record.detail
    assert record.usage["black"]["memory_mb"] < 200


@pytest.mark.thorough
def test_a_large_bot_may_run_helper_programs(table):
    move = "for _ in range(20): subprocess.run(['true'])\nreturn turn.legal_moves[0]"
    bot = table.bot(move, TOP + "\n    TABLE = b'x' * (120 << 20)")
    assert (record := table.play(bot, memory_mb=200)).ending == "finished", record.detail


@pytest.mark.thorough
def test_a_forfeit_stores_the_readings_that_back_it(table):
    hog = table.bot("hoard = b'x' * (200 << 20)\ntime.sleep(30)", TOP)
    ((kind, figures),) = table.play(hog, memory_mb=100).evidence[0].readings.items()
    assert kind == "memory_mb" and len(figures) == 2 and min(figures) > 100
    late = table.play(table.bot("compute(0.2)\ntime.sleep(30)", TOP), move_time=0.5)
    readings = late.evidence[0].readings
    assert readings["cpu_ms"][0] >= 200 and readings["cpu_ms"][0] + readings["asleep_ms"][0] > 519


class FailsOnce:
    """Has the first try of a game fail after some of its moves."""

    capacity = 1

    def __init__(self, pool, plies):
        self.submit, self._pool, self._plies = pool.submit, pool, plies
        self.first_try = None

    def events(self, timeout):
        events = self._pool.events(timeout)
        if self.first_try or not events or not isinstance(events[-1], Played):
            return events
        self.first_try = events[-1].record
        return [Failed(events[-1].key, "No disk.", self.first_try.moves[: self._plies])]


@pytest.mark.thorough
@pytest.mark.parametrize("chooser", ["random", "random.SystemRandom()"])
def test_a_game_that_is_played_again_returns_to_its_position(table, chooser):
    table.spec(table.bot(f"return {chooser}.choice(turn.legal_moves)", "import random"))
    executor = FailsOnce(table.pool, plies=30)
    with Store(table.results, writing=True) as store:
        list(Runner(Contest(store), executor).play())
        first, second = executor.first_try.all_moves, store.game(1).record.all_moves
    assert second[:30] == first[:30]
    assert second == first or chooser != "random"  # a seeded bot has drawn the same numbers


@pytest.mark.thorough
def test_a_failure_says_how_far_the_game_had_got(table):
    move = (
        "if turn.position.count(0) < 9: await_the_pause(); compute(60)\nreturn turn.legal_moves[0]"
    )
    spec = table.spec(table.bot(move, TOP), opening=TEN_EMPTIES, move_time=0.3)
    outcome = outcome_with_a_pause(table, spec, 4, with_bots=False)
    assert "cannot tell" in outcome.reason and len(outcome.moves) == 2


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        ("0::/", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/a/b", {"a/cpu.max": "150000 100000\n", "a/b/cpu.max": "max 100000\n"}, 1.5),
        ("0::/a", {"a/cpu.max": "max 100000\n"}, float("inf")),
        (
            "4:cpuset:/\n3:cpu,cpuacct:/docker/f00",
            {
                "cpu,cpuacct/cpu.cfs_quota_us": "50000\n",
                "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
            },
            0.5,
        ),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "9\n"}, float("inf")),
    ],
)
def test_a_cpu_quota_is_read(membership, files, cores):
    for name, text in files.items():
        write(f"groups/{name}", text)
    assert cpu_quota(write("membership", membership), Path("groups")) == cores


def test_a_child_that_is_waited_for_during_a_reading_is_counted_once(monkeypatch):
    from referee.arena.hosts.linux import family

    code = """if True:
        import os, time
        if not os.fork():
            while time.process_time() < 0.5: pass
            print(flush=True)
            os._exit(0)
        input(), os.wait(), print(flush=True), input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", code], process_group=0, **pipes) as bot:
        bot.stdout.readline()
        members, account_of = family.Family(bot.pid), family.proc.account_of
        members.find_new_members()
        before = members.cpu()

        def after_the_wait(process):
            monkeypatch.setattr(family.proc, "account_of", account_of)
            bot.stdin.write(b"\n")
            bot.stdout.readline()
            return account_of(process)

        monkeypatch.setattr(family.proc, "account_of", after_the_wait)
        members.count_children()
        assert 0.5 < before <= members.cpu() < before + 0.25
        members.close()
        bot.kill()
