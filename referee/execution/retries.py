"""What becomes of a job that fails through no fault of a bot."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from referee.arena import GameSpec, MoveRecord
from referee.errors import GameError, MachineError
from referee.execution.executor import Failed, Lost

TRIES = 3
MOST_LOSSES = 10  # of workers, under a game that by then may be what brings them down


class Retries:
    def __init__(self, may_join: bool = False) -> None:
        """If bots may join a game in the middle, a game goes on from where it failed."""
        self._may_join = may_join
        self._counts: Counter[Hashable] = Counter()
        self._moves: dict[Hashable, tuple[MoveRecord, ...]] = {}

    def note(self, key: Hashable, event: Failed | Lost, game: str = "") -> None:
        """Raises MachineError once it has had all its tries. `game` names it, for that."""
        self._counts[key, is_lost := isinstance(event, Lost)] += 1
        if isinstance(event, Failed):
            if event.is_the_games_fault:
                raise GameError(event.reason)
            self._moves[key] = max(event.moves, self._moves.get(key, ()), key=len)
            if self._counts[key, is_lost] == TRIES:
                raise MachineError(event.reason + f" The {game} failed {TRIES} times." * bool(game))
        elif self._counts[key, is_lost] == MOST_LOSSES:
            raise MachineError(f"{MOST_LOSSES} workers were lost under the {game or 'same game'}.")

    def next_try(self, key: Hashable, spec: GameSpec) -> GameSpec:
        moves = self._may_join and self._moves.get(key)
        return replace(spec, earlier_moves=moves) if moves else spec
