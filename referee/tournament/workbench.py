"""Snapshots and builds in a temporary folder, for trying bots outside any tournament."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from referee.arena import NOBODY, BotSpec, GameSpec, Limits
from referee.entries import Entry, take_snapshot
from referee.entries.own_files import held_to_own_code
from referee.entries.private_paths import private_paths
from referee.execution import Executor, LocalPool
from referee.execution.course_packages import prepare_environment
from referee.execution.machine import try_machine
from referee.execution.try_game import try_game
from referee.formats import GRADING
from referee.games import History, find_game
from referee.reporter import Reporter
from referee.tournament.settings import Plan


class Workbench:
    def __init__(self, plan: Plan, folder: Path, hidden: Path | None = None) -> None:
        """`hidden` is what bots may not read, if that is more than the folder."""
        self.settings = plan.settings
        self.game = find_game(plan.settings.game)
        self._folder = folder
        self._private = private_paths(hidden or folder, plan.entries)

    def bot(self, entry: Entry) -> BotSpec:
        snapshot = self._folder / entry.snapshot_name
        if not snapshot.exists():
            take_snapshot(entry, snapshot)
        bot = entry.as_bot(snapshot, environment=self.settings.environment)
        return held_to_own_code(bot, entry, is_marked=self.settings.format == GRADING)

    def spec(
        self,
        mover: BotSpec,
        other: BotSpec,
        opening: Sequence[str],
        limits: Limits | None = None,
        start: str = "",
    ) -> GameSpec:
        """A game in which `mover` makes the first move after the opening."""
        history = History(self.game, opening, start)
        history.settle(Random(self.settings.seed))
        return GameSpec(
            self.settings.game,
            (mover, other) if history.color == self.game.colors[0] else (other, mover),
            self._folder / "builds",
            history.as_opening(),
            self.settings.seed if self.game.is_hidden else self.settings.seed % 2**31,
            limits or self.settings.limits,
            self._private,
            start=start,
        )

    def question(
        self, bot: BotSpec, moves: Sequence[str] = (), limits: Limits | None = None, start: str = ""
    ) -> GameSpec:
        """For `ask`: what does it play after these moves?"""
        return self.spec(bot, NOBODY, moves, limits, start)


@contextmanager
def open_workbench(plan: Plan, reporter: Reporter) -> Iterator[Workbench]:
    prepare_environment(plan.settings.environment, reporter.tell)
    with TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True) as folder:
        yield Workbench(plan, Path(folder).resolve())


@contextmanager
def open_practice(
    plan: Plan,
    jobs: int | None,
    reporter: Reporter,
    players: Sequence[Entry] = (),
    trust: bool = True,
) -> Iterator[tuple[Workbench, Executor]]:
    """With this machine tried for the players, who are by default the plan's entries.

    Without `trust`, they are other people's.
    """
    with open_workbench(plan, reporter) as bench, LocalPool(jobs) as pool:
        limits, players = plan.settings.limits, players or plan.entries
        try_machine(pool, limits, players, reporter, for_practice=True, trust=trust)
        try_game(pool, plan.settings.game, limits)
        yield bench, pool
