"""A real Dask scheduler and workers on loopback, each with folders of its own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.commands import eventually

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, protocol="tcp"):
        self.folder = Path(folder).resolve()
        self._processes = []
        self._temporary = Path(tempfile.mkdtemp())  # short enough to hold sockets
        self._protocol = protocol

    def __enter__(self):
        file = self.folder / "scheduler.json"
        options = ["--protocol", self._protocol, "--port", "0", "--scheduler-file", file]
        self.scheduler = self._start("scheduler", ["scheduler", *options], {})

        def address():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        self.address = eventually(address)
        return self

    def __exit__(self, *_):
        for process in self._processes:
            self.kill(process)
        shutil.rmtree(self._temporary, ignore_errors=True)

    def add_worker(self, name, *options, **variables):
        return self._start(name, ["worker", self.address, "--nthreads", "1", *options], variables)

    def kill(self, process):
        """With its nanny, which would start it again."""
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def cached(self, name, pattern):
        return sorted((self.folder / name / "cache/referee/cluster").glob(f"*/{pattern}"))

    def machine(self, name):
        return self.cached(name, "name")[0].read_text()

    def _start(self, name, arguments, variables):
        home, temporary = self.folder / name, self._temporary / name
        home.mkdir(parents=True, exist_ok=True)
        temporary.mkdir(exist_ok=True)
        own = {"XDG_CACHE_HOME": str(home / "cache"), "TMPDIR": str(temporary)}
        with (home / "log").open("ab") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK],
                cwd=home,
                env=os.environ | own | variables,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._processes.append(process)
        return process


def await_lines(run, *phrases):
    """Read a run's output until each phrase has appeared."""
    text = ""
    while not all(phrase in text for phrase in phrases):
        line = run.stdout.readline()
        assert line, text
        text += line
    return text
