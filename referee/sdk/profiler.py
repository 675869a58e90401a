"""Where a Python bot's first move spends its time, for `referee ask --profile`."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

MARK = "@profile "
_ROWS = 15
_NOT_THE_BOTS = r"referee.(sdk|protocol)|[/\\]zmq[/\\]|threading\.py|_thread\.|_lsprof"


class Profiler:
    def __init__(self) -> None:
        from cProfile import Profile

        self._profile = Profile()
        self._has_run = False

    def run(self, answer: Callable[[], None]) -> None:
        if self._has_run:
            answer()
        else:
            self._has_run = True
            self._profile.runcall(answer)

    def print(self) -> None:
        """One line for the log, with the functions that took longest themselves."""
        calls = self._profile.getstats()
        shown = [each for each in calls if not re.search(_NOT_THE_BOTS, str(each.code))]
        rows = [_row(each) for each in sorted(shown, key=lambda each: -each.inlinetime)[:_ROWS]]
        total_ms = round(1000 * sum(each.inlinetime for each in shown), 3)
        print(f"\n{MARK}{json.dumps([total_ms, rows])}", flush=True)


def _row(calls: Any) -> list[object]:
    name, file, line = _place(calls.code)
    place = f"{Path(file).name[:40]}:{line}" if file else ""
    times = (round(1000 * seconds, 3) for seconds in (calls.inlinetime, calls.totaltime))
    return [name[:50], place, calls.callcount, *times]


def _place(code: Any) -> tuple[str, str, int]:
    if isinstance(code, str):  # like "<built-in method builtins.max>"
        name = re.sub(r"<method '(\w+)' of '([\w.]+)' objects>", r"\2.\1", code)
        return re.sub(r"^<(built-in method (builtins\.)?)?|>$", "", name), "", 0
    return code.co_qualname.replace(".<locals>", ""), code.co_filename, code.co_firstlineno
