"""Asks every bot for its move in the same positions, through the arena."""

import random
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from referee.arena import Ending, answer_to
from referee.arena.verdicts import WHAT_IT_DID
from referee.entries import Entry
from referee.execution import Executor, play_all
from referee.games import AnyGame, History
from referee.tournament.workbench import Workbench

_LEAST_CHOICE = 9  # legal moves, so that chance agreement is rare
_TRIES = 4  # positions, before a bot that answers none is given up


@dataclass
class Answers:
    moves: dict[int, str] = field(default_factory=dict)  # by the position's number
    failure: Ending | None = None

    @property
    def problem(self) -> str:
        if not self.failure:
            return ""
        extent = "some moves are missing" if self.moves else "no moves were compared"
        return f"{WHAT_IT_DID[self.failure]}, so {extent}"


def draw_positions(game: AnyGame, seed: int, number: int) -> list[History]:
    """Middle games from random play, where no book helps and no search sees the end."""
    lots = random.Random(seed)

    def wander() -> History:
        history = History(game)
        history.settle(lots)
        for _ in range(lots.randint(game.typical_plies // 5, game.typical_plies * 2 // 3)):
            history.push_random(lots)
        return history

    wide: list[History] = []
    narrow: list[History] = []  # some games never offer that much choice
    seen = set()  # a short game has few positions, and to agree twice in one proves no more
    for _ in range(11 * number):
        history = wander()
        if (moves := tuple(history.moves)) not in seen:
            (wide if len(history.legal) >= _LEAST_CHOICE else narrow).append(history)
        seen.add(moves)
        if len(wide) == number:
            break
    narrow.sort(key=lambda history: -len(history.legal))
    return [*wide, *(history for history in narrow if history.legal)][:number]


def ask_all(
    bench: Workbench,
    entries: Sequence[Entry],
    positions: Sequence[History],
    executor: Executor,
    on_progress: Callable[[int, int], None],
) -> list[Answers]:
    """In stages, so that a bot which cannot start or never answers costs little."""
    bots = [bench.bot(entry) for entry in entries]
    answers = [Answers() for _ in entries]
    numbers, asked, done = range(len(positions)), 0, count(1)
    for stage in (numbers[:1], numbers[1:_TRIES], numbers[_TRIES:]):
        still_in = [
            bot
            for bot, its in enumerate(answers)
            if its.moves or (its.failure != Ending.NO_START and stage.start < _TRIES)
        ]
        due = [(bot, number) for number in stage for bot in still_in]
        total = asked + len(still_in) * (len(positions) - stage.start)
        # With one seed for all, bots that choose at random would agree.
        specs = [
            replace(
                bench.question(bots[bot], positions[number].moves),
                seed=zlib.crc32(f"{bench.settings.seed} {number} {bots[bot].id}".encode()) >> 1,
            )
            for bot, number in due
        ]
        records = play_all(executor, specs, lambda *_: on_progress(next(done), total))  # noqa: B023
        for (bot, number), answer in zip(due, map(answer_to, specs, records), strict=True):
            if answer.move:
                answers[bot].moves[number] = answer.move.move
            else:
                answers[bot].failure = answer.fault
        asked += len(due)
    return answers
