"""Plays a list of games that are no tournament, and are not stored."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.arena.record import GameRecord
from referee.arena.spec import BotSpec, GameSpec, Program
from referee.errors import MachineError
from referee.execution.executor import TRIES, Executor, Failed, Job, Lost, Played
from referee.formats.match import Fixture

# With no options it resigns at its first turn, which makes a game one move long.
PROBE = BotSpec("probe", "The test bot", Path(__file__).with_name("probe_bot"), Program("probe.py"))


def as_they_finish(
    executor: Executor, specs: Sequence[GameSpec]
) -> Iterator[tuple[int, GameRecord]]:
    waiting, under_way = deque(range(len(specs))), 0
    failures: Counter[int] = Counter()
    while waiting or under_way:
        while waiting and under_way < executor.capacity:
            index = waiting.popleft()
            executor.submit(Job(Fixture("batch", index, "", ""), specs[index]))
            under_way += 1
        for event in executor.events(1):
            index = event.fixture.number
            if isinstance(event, Played):
                under_way -= 1
                yield index, event.record
            elif isinstance(event, Failed | Lost):
                under_way -= 1
                if isinstance(event, Failed):
                    failures[index] += 1
                    if failures[index] == TRIES:
                        raise MachineError(event.reason)
                waiting.appendleft(index)


def play_all(executor: Executor, specs: Sequence[GameSpec]) -> list[GameRecord]:
    records = dict(as_they_finish(executor, specs))
    return [records[index] for index in range(len(specs))]
