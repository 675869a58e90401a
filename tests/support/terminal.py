"""A real pseudo-terminal, read through a terminal emulator. Mark the test `needs_unix`."""

import os
import select
import subprocess
import sys
import time

import pyte

from tests.support.commands import REFEREE

if sys.platform != "win32":
    import termios


class Terminal:
    def __init__(self, *arguments, size=(80, 24)):
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self.process = subprocess.Popen(
            [*REFEREE, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            # Passed whole: readline, once imported, exports a size that os.environ does not show.
            env={**os.environ, "TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        rows = self._screen.buffer
        columns = range(self._screen.columns)
        return "\n".join(
            "".join(rows[y][x].data for x in columns) for y in range(self._screen.lines)
        )

    def wait_for(self, *texts, timeout=90):
        deadline = time.monotonic() + timeout
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline and self._read(), self.text

    def type(self, keys):
        os.write(self._master, keys.encode())

    def await_raw_mode(self):
        """Keys that are typed before the program asks for one may be dropped."""
        while termios.tcgetattr(self._master)[3] & termios.ICANON:
            assert self._read()

    def finish(self):
        while self._read():
            pass
        return self.process.wait()

    def _read(self):
        if select.select([self._master], [], [], 0.2)[0]:
            try:
                output = os.read(self._master, 65536)
            except OSError:
                return False
            self._stream.feed(output)
            return bool(output)
        return True
