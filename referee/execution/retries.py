"""What becomes of a job that fails through no fault of a bot."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from referee.arena import GameSpec, MoveRecord
from referee.errors import MachineError
from referee.execution.executor import Failed

TRIES = 3


class Retries:
    def __init__(self, may_join: bool = False) -> None:
        """If bots may join a game in the middle, a game goes on from where it failed."""
        self._may_join = may_join
        self._failures: Counter[Hashable] = Counter()
        self._moves: dict[Hashable, tuple[MoveRecord, ...]] = {}

    def note(self, key: Hashable, failed: Failed, game: str = "") -> None:
        """Raises MachineError once it has had all its tries. `game` names it, for that."""
        self._moves[key] = max(failed.moves, self._moves.get(key, ()), key=len)
        self._failures[key] += 1
        if self._failures[key] == TRIES:
            raise MachineError(failed.reason + f" {game} failed {TRIES} times." * bool(game))

    def next_try(self, key: Hashable, spec: GameSpec) -> GameSpec:
        moves = self._may_join and self._moves.get(key)
        return replace(spec, earlier_moves=moves) if moves else spec
