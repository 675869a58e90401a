"""Games in progress, as an audience sees them. None of this is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from referee.formats import Fixture
from referee.games.scene import CellId, Scene
from referee.protocol.messages import Info

K = TypeVar("K")


@dataclass(frozen=True)
class SideProgress:
    tally: int
    last_ms: float | None = None
    info: Info = field(default_factory=dict)
    bank_ms: float = 0


@dataclass(frozen=True)
class GameProgress(Generic[K]):
    key: K  # of its job
    scene: Scene
    sides: tuple[SideProgress, SideProgress]
    plies: int  # as the moves are numbered, so a set position may start it above 0
    to_move: int | None = None  # 0 or 1; None before the start and after the end
    thinking_since: float | None = None  # by time.time()
    last_written: str = ""  # the last move, as people write it
    last_cells: Sequence[CellId] = ()


LiveGame = GameProgress[Fixture]


@dataclass(frozen=True)
class RunProgress:
    games: list[LiveGame | None]  # one place for each job, so that a game keeps its spot
    seconds_left: float | None = None
    has_workers: bool = True
    is_paused: bool = False
