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

_IDS = count()


class Games(NamedTuple):
    specs: Sequence[GameSpec]
    on_game: Callable[[int, GameRecord], None] | None = None  # with its index, as each one ends


Trial = Generator[Games, list[GameRecord], T]


class Task(Generic[T]):
    """A trial under way. Its methods raise whatever the trial does."""

    result: T  # once it is done

    def __init__(self, trial: Trial[T], may_join: bool = False) -> None:
        self.waiting: deque[int] = deque()  # each game's index
        self.under_way: set[int] = set()
        self.is_done = False
        self.close = trial.close
        self._trial, self._may_join, self._id = trial, may_join, next(_IDS)
        self._records: dict[int, GameRecord] = {}
        self._go_on(None)

    def next_job(self) -> Job:
        self.under_way.add(index := self.waiting.popleft())
        return Job((self._id, index), self._retries.next_try(index, self._games.specs[index]))

    def take(self, event: Played | Failed | Lost) -> None:
        self.under_way.remove(index := event.key[1])
        if not isinstance(event, Played):
            self._retries.note(index, event)
            self.waiting.appendleft(index)
            return
        self._records[index] = event.record
        if self._games.on_game:
            self._games.on_game(index, event.record)
        if not (self.waiting or self.under_way):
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
        self._retries: Retries = Retries(self._may_join)
        self.waiting += range(len(games.specs))


def carry_out(executor: Executor, trial: Trial[T]) -> T:
    """The executor must be idle."""
    with closing(trial):
        task = Task(trial)
        while not task.is_done:
            while task.waiting and len(task.under_way) < executor.capacity:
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
