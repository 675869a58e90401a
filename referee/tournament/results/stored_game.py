"""A game as the store holds it, whole and in short."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.arena import Ending, GameRecord
from referee.formats import Fixture, GameResult
from referee.games import find_game


class GameSummary(NamedTuple):
    """A game without its moves, which is quick to load."""

    id: int
    result: GameResult
    ending: Ending
    at_fault: tuple[bool, bool]
    has_moved: tuple[bool, bool]
    rulings: int = 0  # how many had been made when it began
    reason: str = ""


@dataclass(frozen=True)
class StoredGame:
    id: int
    fixture: Fixture
    record: GameRecord
    rulings: int = 0

    @property
    def summary(self) -> GameSummary:
        record = self.record
        first, second = record.players
        # Without a price on forfeits, a bot could save a bad score by resigning.
        breaks_ties = find_game(record.game).forfeit_score is not None
        score = record.score if record.score and breaks_ties else {first: 0, second: 0}
        result = GameResult(
            self.fixture,
            (record.points[first], record.points[second]),
            (score[first], score[second]),
            (record.failed_unmoved(first), record.failed_unmoved(second)),
        )
        at_fault = (record.at_fault(first), record.at_fault(second))
        has_moved = (record.has_moved(first), record.has_moved(second))
        return GameSummary(
            self.id, result, record.ending, at_fault, has_moved, self.rulings, record.reason
        )
