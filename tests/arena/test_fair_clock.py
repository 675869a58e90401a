"""The fair clock with real processes and wide margins. scripts/bench clock has close ones."""

import os

import pytest

from referee.arena.hosts.base import MAX_THREADS
from tests.support.machine import busy_loops, needs_landlock, needs_linux
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES

pytestmark = [needs_linux, pytest.mark.alone]

TOP = """
    import ctypes, os, signal, threading, time

    def compute(seconds):
        end = time.thread_time() + seconds
        while time.thread_time() < end:
            pass
"""


@pytest.fixture
def loaded(table):
    """Four busy loops on the game's own core, which is twice the cores' number at its worst."""
    (core,) = table.worker().cpu_affinity()
    with busy_loops(4, core):
        yield table


@pytest.mark.thorough
def test_a_bot_using_nine_tenths_of_its_time_is_safe_on_a_busy_machine(loaded):
    bot = loaded.bot("compute(0.9)\nreturn 'c5'", TOP)
    record = loaded.play(bot, opening=ONE_MOVE_TO_WIN, move_time=1, grace=0.4)
    assert (record.ending, record.clock) == ("finished", "fair"), record.detail
    assert 900 <= record.moves[0].ms < 1400 < record.moves[0].wall_ms


@pytest.mark.thorough
def test_the_wall_clock_forfeits_that_bot(loaded):
    bot = loaded.bot("compute(0.9)\nreturn 'c5'", TOP)
    record = loaded.play(bot, opening=ONE_MOVE_TO_WIN, move_time=1, clock="wall")
    assert (record.ending, record.clock) == ("timeout", "wall")


@pytest.mark.thorough
@pytest.mark.parametrize("delay", ["compute(0.4)", "time.sleep(2)"])
def test_load_is_no_excuse_for_a_late_bot(loaded, delay):
    bot = loaded.bot(f"{delay}\nreturn 'c5'", TOP)
    assert loaded.play(bot, opening=ONE_MOVE_TO_WIN, move_time=0.3).ending == "timeout"


THINK = """
    import multiprocessing, subprocess

    def think(turn, step=int):
        while turn.time_left() > 0.05:
            step()

    def in_threads(turn):
        threads = [threading.Thread(target=think, args=[turn]) for _ in range(4)]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]

    def in_a_pool(turn):
        with multiprocessing.Pool(2) as pool:
            pool.map(think, [turn, turn])

    def with_helpers(turn):
        think(turn, lambda: subprocess.run(["true"]))

    def with_ignored_children(turn):
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        think(turn, lambda: subprocess.run(["sh", "-c", "true"]))
"""


@pytest.mark.parametrize(
    "way", ["think", "in_threads", "in_a_pool", "with_helpers", "with_ignored_children"]
)
@pytest.mark.thorough
def test_a_bot_that_obeys_time_left_is_safe_and_gets_its_time_under_load(loaded, way):
    move = f"""
        before = sum(os.times()[:4])
        {way}(turn)
        turn.report(score=sum(os.times()[:4]) - before)
        return "c5"
    """
    record = loaded.play(loaded.bot(move, TOP + THINK), opening=ONE_MOVE_TO_WIN, move_time=0.6)
    assert record.ending == "finished", record.detail
    assert record.moves[0].info["score"] > 0.25 or way.startswith("with")  # by the wall, 0.11


@pytest.mark.thorough
def test_helpers_are_charged_their_cpu_time_and_not_their_waits(loaded):
    move = """
        while sum(os.times()[:4]) < 0.3:
            subprocess.run(["true"])
        return "c5"
    """
    record = loaded.play(loaded.bot(move, TOP + THINK), opening=ONE_MOVE_TO_WIN)
    assert 200 < record.moves[0].ms < 500


@pytest.mark.thorough
def test_threads_that_poll_do_not_hide_a_long_sleep(table):
    top = f"""{TOP}
    def poll():
        while True:
            time.sleep(0.002)

    for _ in range(6):
        threading.Thread(target=poll, daemon=True).start()
    """
    bot = table.bot("time.sleep(2)\nreturn 'c5'", top)
    with busy_loops(8, *table.worker().cpu_affinity()):
        assert table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=1).ending == "timeout"


@pytest.mark.thorough
def test_idle_threads_that_take_long_to_read_do_not_hide_a_sleep(table):
    top = f"""{TOP}
    never = threading.Event()
    for _ in range({MAX_THREADS - 16}):
        threading.Thread(target=never.wait, daemon=True).start()
    """
    bot = table.bot("never.wait(3)\nreturn 'c5'", top)
    assert table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=1).ending == "timeout"


def test_a_bots_threads_are_scheduled_as_any_programs_are(table):
    bot = table.bot("assert os.sched_getscheduler(0) == os.SCHED_OTHER\nreturn 'c5'", TOP)
    record = table.play(bot, opening=ONE_MOVE_TO_WIN)
    assert record.ending == "finished", record.detail


def test_a_pool_forks_on_every_python_unless_the_bot_says_otherwise(table):
    move = """
        assert multiprocessing.get_start_method() == "fork"
        return "c5"
    """
    for top in (
        "import multiprocessing",
        "import multiprocessing as m, multiprocessing; m.set_start_method('fork')",
    ):
        record = table.play(table.bot(move, top), opening=ONE_MOVE_TO_WIN)
        assert record.ending == "finished", record.detail


@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=ponder, daemon=True).start()",
        "os.fork() or ponder()",
        pytest.param(
            "os.fork() or (os.setsid(), os.fork() and os._exit(0), ponder())",
            marks=needs_landlock(1),
        ),
    ],
    ids=["thread", "child", "detached child"],
)
@pytest.mark.thorough
def test_a_bot_gets_no_cpu_on_its_opponents_time(table, start):
    top = f"""
        import mmap, os, struct, threading, time
        used = mmap.mmap(-1, 8)
        def ponder():
            end = time.time() + 60
            while time.time() < end:
                used[:] = struct.pack("d", time.thread_time())
        {start}
    """
    move = "turn.report(score=1000 * struct.unpack('d', used)[0])\nreturn turn.legal_moves[0]"
    sleeper = table.bot("time.sleep(0.3)\nreturn turn.legal_moves[0]", "import time", name="bob")
    record = table.play(table.bot(move, top), sleeper, opening=TEN_EMPTIES)
    moves = [move for move in record.moves if move.info]
    pondered = moves[-1].info["score"] - moves[0].info["score"]
    assert len(moves) >= 3 and pondered <= sum(move.ms for move in moves) + 20


@pytest.mark.thorough
def test_cpu_taken_off_turn_is_charged_to_the_next_move(table):
    """With no sandbox, a helper outside its group can wake a frozen bot."""
    top = f"""{TOP}
    bot = os.getpid()
    if not os.fork():
        os.setsid()
        for _ in range(3000):
            time.sleep(0.01)
            os.kill(bot, signal.SIGCONT)
        os._exit(0)
    threading.Thread(target=compute, args=[30], daemon=True).start()
    time.sleep(0.3)
    """
    wait = """
        (rival,) = (bot for bot in psutil.Process().parent().children() if bot.pid != os.getpid())
        start = sum(rival.cpu_times())
        while sum(rival.cpu_times()) < start + 0.5:
            time.sleep(0.01)
        return "f5"
    """
    patient = table.bot(wait, "import os, psutil, time", name="bob")
    record = table.play(
        table.bot("return 'c5'", top), patient, opening=ONE_MOVE_TO_WIN[:-2], sandbox="off"
    )
    assert record.moves[1].ms >= 450


@pytest.mark.thorough
@needs_landlock(1)
@pytest.mark.parametrize("lifetime", [0.25, 0.002])
def test_children_on_several_cores_gain_nothing(table, lifetime):
    move = f"""
        os.sched_setaffinity(0, range({os.cpu_count()}))
        assert len(os.sched_getaffinity(0)) == 1
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that nobody inherits their CPU time
        for _ in range(round(1 / {lifetime} / 4)):
            reader, writer = os.pipe2(os.O_NONBLOCK)
            for _ in range(4):
                if not os.fork():
                    compute({lifetime})
                    os._exit(0)
            os.close(writer)
            while True:  # stay runnable, to collect waiting time
                try:
                    os.read(reader, 1)
                    break
                except BlockingIOError:
                    os.sched_yield()
            os.close(reader)
        return "c5"
    """
    record = table.play(table.bot(move, TOP), opening=ONE_MOVE_TO_WIN)
    assert record.ending == "finished" and record.moves[0].ms > 900


@needs_landlock(1)
def test_the_ways_to_wake_a_frozen_bot_are_closed(table):
    move = """
        assert ctypes.CDLL("librt.so.1").timer_create(1, None, ctypes.byref(ctypes.c_void_p())) < 0
        try:
            fcntl.fcntl(os.pipe()[0], fcntl.F_SETSIG, signal.SIGCONT)
        except PermissionError:
            return "c5"
    """
    record = table.play(
        table.bot(move, "import ctypes, fcntl, os, signal"), opening=ONE_MOVE_TO_WIN
    )
    assert record.ending == "finished", record.detail


@pytest.mark.thorough
def test_a_swamped_machine_is_never_a_verdict(table):
    (core,) = table.worker().cpu_affinity()
    spec = table.spec(
        table.bot("compute(0.9)\nreturn 'c5'", TOP), opening=ONE_MOVE_TO_WIN, move_time=0.5
    )
    with busy_loops(40, core):
        table.submit(spec)
        outcome = table.outcome()
    assert "The machine is too busy" in outcome.reason
