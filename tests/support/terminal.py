"""A real pseudo-terminal, read through a terminal emulator. Mark the test `needs_unix`."""

import os
import select
import subprocess
import sys
import time

import pyte

from tests.support.commands import REFEREE

if sys.platform != "win32":
    import fcntl
    import termios


class Terminal:
    def __init__(self, *arguments, size=(80, 24), term="xterm-256color"):
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self.modes_at_start, self.output = self.modes, b""
        self.process = subprocess.Popen(
            [*REFEREE, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            # Passed whole: readline, once imported, exports a size that os.environ does not show.
            env={**os.environ, "TERM": term, "COLORTERM": ""},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # for Ctrl-C and resizes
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

    @property
    def modes(self):
        return termios.tcgetattr(self._master)

    def backgrounds(self, row):
        return [cell.bg for _, cell in sorted(self._screen.buffer[row].items())]

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self._screen.erase_in_display(2)  # terminals differ in what they keep
        termios.tcsetwinsize(self._master, (rows, columns))

    def read_for(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            assert self._read(), self.text

    def wait_for(self, *texts):
        self.wait_until(lambda: all(text in self.text for text in texts))

    def wait_until(self, condition, timeout=90):
        deadline = time.monotonic() + timeout
        while not condition():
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
            self.output += output
            return bool(output)
        return True
