"""Games between a person and a bot of the ladder. They are not stored, and not rated.

The bot is started for each of its moves, so an open game holds no process.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import Self

from referee.arena.verdicts import WHAT_IT_DID
from referee.errors import MachineError
from referee.execution.batch import PROBE, play_all
from referee.execution.pool import LocalPool
from referee.games import History
from referee.ladder.ladder import Ladder
from referee.ladder.limits import PEOPLE_PLAYING, Closed, Refusal
from referee.ladder.shelf import Shelf
from referee.ladder.teams import Member, Team, Version

_FORGOTTEN_AFTER = 15 * 60


@dataclass(eq=False)
class Sitting:
    opponent: Version
    color: str  # the person's
    history: History  # replaced at each move, and never changed, since pages read it meanwhile
    fault: str = ""  # how the bot ended the game, like "crashed"
    used_at: float = field(default_factory=monotonic)

    @property
    def is_over(self) -> bool:
        return bool(self.fault) or self.history.is_over

    @property
    def is_persons_turn(self) -> bool:
        return not self.is_over and self.history.color == self.color


class Sittings:
    """They have a worker of their own, so that nobody waits for a ladder's game to end."""

    def __init__(self, ladder: Ladder, shelf: Shelf) -> None:
        self._ladder, self._shelf = ladder, shelf
        self._pool, self._thread = LocalPool(1), ThreadPoolExecutor(1)
        self._open: dict[Member, Sitting] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._pool.__exit__()

    def of(self, member: Member) -> Sitting | None:
        return self._open.get(member)

    def begin(self, member: Member, team: Team, seat: int) -> None:
        """It takes the place of the person's last game."""
        game, now = self._shelf.bench.game, monotonic()
        if reason := self._ladder.closed:
            raise Closed(reason)
        if not self._ladder.settings.openings:
            raise Refusal("This course's bots keep their own boards, so they play only each other.")
        if not team.playing:
            raise Refusal(f"{team.label} has no bot that plays.")
        if (last := self.of(member)) and not (last.is_over or last.is_persons_turn):
            raise Refusal("A bot is still thinking in your last game. Try again in a moment.")
        self._open = {m: s for m, s in self._open.items() if now - s.used_at < _FORGOTTEN_AFTER}
        if sum(not s.is_over for m, s in self._open.items() if m is not member) >= PEOPLE_PLAYING:
            raise Closed(
                f"{PEOPLE_PLAYING} people are playing, which is the limit. Try again soon."
            )
        self._open[member] = sitting = Sitting(team.playing, game.colors[seat], History(game))
        self._go_on(sitting)

    def move(self, member: Member, move: str) -> None:
        sitting = self.of(member)
        if not (sitting and sitting.is_persons_turn and sitting.history.allows(move)):
            raise Refusal("That move cannot be played now.")
        sitting.history = History(sitting.history.game, [*sitting.history.moves, move])
        sitting.used_at = monotonic()
        self._go_on(sitting)

    def _go_on(self, sitting: Sitting) -> None:
        if not (sitting.is_over or sitting.is_persons_turn):
            self._thread.submit(self._answer, sitting)

    def _answer(self, sitting: Sitting) -> None:
        bench, history = self._shelf.bench, sitting.history
        try:
            with self._shelf.borrow(sitting.opponent) as entry:
                (record,) = play_all(
                    self._pool, [bench.spec(bench.bot(entry), PROBE, history.moves)]
                )
        except (MachineError, OSError):
            sitting.fault = "could not be run"
            return
        if record.at_fault(history.color):
            sitting.fault = WHAT_IT_DID[record.ending]
        sitting.history = record.history()
