"""The bot's own view of its clock."""

import math
from time import perf_counter


class Stopwatch:
    def __init__(self) -> None:
        self.limit = math.inf
        self._deadline = math.inf

    def start(self, time_ms: int | None) -> None:
        self.limit = math.inf if time_ms is None else time_ms / 1000
        self._deadline = perf_counter() + self.limit

    def stop(self) -> None:
        """The move has been sent."""

    def time_left(self) -> float:
        return self._deadline - perf_counter()
