"""Runs the real `referee` program."""

import json
import os
import signal
import subprocess
import sys
import time

from tests.support.forking import run_forked

REFEREE = [sys.executable, "-m", "referee"]
_TIMEOUT = 300
# Only a process that has joined a console can send it an event, and that ends the sender too.
_SEND_CTRL_C = """
import ctypes, signal, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
"""


def trusting(arguments):
    """Only Linux can confine the tests' bots."""
    runs_a_class = {*arguments[:1]} & {"run", "grade", "similar", "check"}
    return (*arguments, "--trust") if runs_a_class and sys.platform != "linux" else arguments


def referee(*arguments, status=0, prefix=(), typed=""):
    """Where it can be, it is forked, which saves loading it."""
    command = [*prefix, *REFEREE, *map(str, trusting(arguments))]
    if prefix or "--cluster" in command or sys.platform != "linux":  # Dask reads settings on import
        done = subprocess.run(
            command, capture_output=True, input=typed, encoding="utf-8", timeout=_TIMEOUT
        )
    else:
        done = run_forked(command[len(REFEREE) :], typed, _TIMEOUT)
    assert done.returncode in (status if isinstance(status, tuple) else [status]), (
        done.stdout + done.stderr
    )
    if status:
        assert "Traceback" not in done.stderr
    return done


def referee_json(*arguments, prefix=()):
    return json.loads(referee(*arguments, prefix=prefix).stdout)


def start_referee(*arguments, prefix=()):
    return start(*prefix, *REFEREE, *trusting(arguments))


def start(*command):
    """As if in a terminal of its own, but with its output in a pipe."""
    return subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
        creationflags=subprocess.CREATE_NO_WINDOW if sys.platform == "win32" else 0,
    )


def press_ctrl_c(run):
    """It reaches every process that a terminal would tell."""
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _SEND_CTRL_C, str(run.pid)])
    else:
        os.killpg(run.pid, signal.SIGINT)


def await_games(run, games):
    """Read a run's progress until this many more games are stored."""
    while games:
        line = run.stdout.readline()
        assert line, "the run ended early"
        games -= line.startswith("Game ")


def eventually(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def outcome(results):
    """All that was decided, without what depends on timing."""
    export = referee_json("export", results, "--to", "json")
    games = sorted(
        (
            g["match"],
            g["black"],
            g["seed"],
            g["opening"],
            [m["move"] for m in g["moves"]],
            g["ending"],
        )
        for g in export["games"]
    )
    return games, export["standings"]
