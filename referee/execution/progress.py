"""Games in progress, as an audience sees them. None of this is stored."""

from dataclasses import dataclass, field

from referee.formats.match import Fixture
from referee.games import Grid
from referee.games.base import MoveSquares
from referee.protocol.messages import Info


@dataclass(frozen=True)
class SideProgress:
    tally: int
    last_ms: float | None = None
    info: Info = field(default_factory=dict)
    bank_ms: float = 0


@dataclass(frozen=True)
class GameProgress:
    fixture: Fixture
    grid: Grid
    sides: tuple[SideProgress, SideProgress]
    plies: int
    last_move: str | None = None
    to_move: int | None = None  # 0 or 1; None before the start and after the end
    thinking_since: float | None = None  # by time.time()
    last_written: str = ""  # the last move, as people write it
    last_squares: MoveSquares = (None, None)
    plies_before: int = 0  # a set position


@dataclass(frozen=True)
class RunProgress:
    scenes: list[GameProgress | None]  # one place for each job, so that a game keeps its spot
    seconds_left: float | None = None
    has_workers: bool = True
    is_paused: bool = False
