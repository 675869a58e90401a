"""Plays single games between bots written in a test, in a real worker with real processes."""

from dataclasses import replace
from itertools import count
from textwrap import dedent, indent

import psutil

from referee.execution.executor import Failed, Job, Played
from referee.execution.pool import LocalPool
from referee.tournament.config.plan import Overrides
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store
from referee.tournament.series.plan import SeriesOptions, plan_friendly
from tests.support.files import write

# Where a test is not about time, no bot should come near a limit, however busy the machine is.
AMPLE_TIME = 30.0
ONE_MOVE_TO_WIN = "e6f4e3f6g5d6e7f5"  # for Black, by c5
BLACK_MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
TEN_EMPTIES = (
    "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2h2h1h3h4g4c6g5h5b6c7"
    "d6e6f6g6h6h7a7b7a8d7"
)


class Table:
    def __init__(self, folder):
        self.folder = folder
        self.pool = LocalPool(1)
        self._numbers = count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pool.__exit__()

    def bot(self, move, top="", name="ada"):
        """A one-file bot whose find_best_move has this body, below this module-level code."""
        body = indent(dedent(move).strip(), "    ")
        source = f"{dedent(top).strip()}\ndef find_best_move(turn):\n{body}\n"
        return write(self.folder / f"{name}.py", source)

    def spec(self, black, white="sample", opening="", seed=1, **limits):
        plan = plan_friendly(
            (str(black), str(white)), SeriesOptions(1, opening), Overrides(seed=seed)
        )
        self.results = self.folder / f"game-{next(self._numbers)}"
        self.results.mkdir()
        Store.create(self.results, plan)
        with Store(self.results) as store:
            contest = Contest(store)
            spec = contest.spec(next(iter(contest.format.due())))
        return replace(spec, limits=replace(spec.limits, **{"move_time": AMPLE_TIME, **limits}))

    def submit(self, spec):
        self.pool.submit(Job("test", spec))

    def outcome(self):
        while True:
            for event in self.pool.events(1):
                if isinstance(event, (Played, Failed)):
                    return event

    def play(self, *bots, **settings):
        self.submit(self.spec(*bots, **settings))
        outcome = self.outcome()
        assert isinstance(outcome, Played), outcome.reason
        return outcome.record

    def worker(self):
        """The process that plays this table's games, once it has played one."""
        self.play("sample", opening=TEN_EMPTIES)
        (worker,) = psutil.Process().children()
        return worker
