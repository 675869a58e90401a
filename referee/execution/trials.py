"""Games that are no tournament, and are not stored: checks, questions, and trials of a fault.

A trial is a generator. It yields the games that it needs, and is sent their records. So the same
code runs under `carry_out`, which waits for them, and in the ladder's queue, which does not.
"""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from referee.arena import BotGame, GameRecord, GameSpec, answer_to
from referee.execution.executor import Executor, Failed, Job, Lost, Played
from referee.execution.progress import GameProgress
from referee.execution.retries import Retries

T = TypeVar("T")

_KEYS = count()


class Games(NamedTuple):
    specs: Sequence[GameSpec]
    on_game: Callable[[int, GameRecord], None] | None = None  # with its index, as each one ends


Trial = Generator[Games, list[GameRecord], T]


class Task(Generic[T]):
    """A trial under way. Its methods raise whatever the trial does."""

    result: T  # once it is done

    def __init__(self, trial: Trial[T], may_join: bool = False) -> None:
        self.waiting: deque[int] = deque()  # keys
        self.under_way = 0
        self.is_done = False
        self.close = trial.close
        self._trial = trial
        self._retries = Retries(may_join)
        self._indexes: dict[int, int] = {}  # of the games that have not ended, by key
        self._records: dict[int, GameRecord] = {}
        self._go_on(None)

    def next_job(self) -> Job:
        key = self.waiting.popleft()
        self.under_way += 1
        return Job(key, self._retries.next_try(key, self._games.specs[self._indexes[key]]))

    def take(self, event: Played | Failed | Lost) -> None:
        self.under_way -= 1
        if isinstance(event, Failed):
            self._retries.note(event.key, event)
        if not isinstance(event, Played):
            self.waiting.appendleft(event.key)
            return
        self._records[index := self._indexes.pop(event.key)] = event.record
        if self._games.on_game:
            self._games.on_game(index, event.record)
        if not self._indexes:
            self._go_on([self._records.pop(index) for index in range(len(self._records))])

    def _go_on(self, records: list[GameRecord] | None) -> None:
        try:
            games = next(self._trial) if records is None else self._trial.send(records)
            while not games.specs:
                games = self._trial.send([])
        except StopIteration as end:
            self.result, self.is_done = end.value, True
            return
        self._games: Games = games
        self._indexes = {next(_KEYS): index for index in range(len(games.specs))}
        self.waiting += self._indexes


def carry_out(executor: Executor, trial: Trial[T]) -> T:
    """The executor must be idle."""
    with closing(trial):
        task = Task(trial)
        while not task.is_done:
            while task.waiting and task.under_way < executor.capacity:
                executor.submit(task.next_job())
            for event in executor.events(1):
                if not isinstance(event, GameProgress):
                    task.take(event)
        return task.result


def play_all(
    executor: Executor,
    specs: Sequence[GameSpec],
    on_game: Callable[[int, GameRecord], None] | None = None,
) -> list[GameRecord]:
    def trial() -> Trial[list[GameRecord]]:
        return (yield Games(specs, on_game))

    return carry_out(executor, trial())


def ask(questions: Sequence[GameSpec]) -> Trial[list[BotGame]]:
    """Each is a game against `NOBODY`."""
    return list(map(answer_to, questions, (yield Games(questions))))
