"""The file in which the referee keeps telling a bot when its time will be up."""

import struct
from pathlib import Path
from time import time

VARIABLE = "REFEREE_CLOCK"
LAYOUT = struct.Struct("<3d")  # the turn's number, the deadline, and when it was written
STALE_AFTER = 0.25


class DeadlineFile:
    """Written, not mapped: a bot could cut a mapped file short, and so crash its referee."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.open("wb", buffering=0)
        self.turn = 0
        self.publish(time(), 0)

    def publish(self, moment: float, time_left: float) -> None:
        self._file.seek(0)
        self._file.write(LAYOUT.pack(self.turn, moment + time_left, time()))

    def close(self) -> None:
        self._file.close()
