"""Everything needed to play one game, as plain values."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from referee.arena.course_environment import CourseEnvironment
from referee.arena.record import MoveRecord
from referee.games import History, find_game

# A host is a remote seat's opponent, as that sees it.
GuestKind = Literal["", "human", "attach", "remote", "host", "nobody"]


@dataclass(frozen=True)
class Limits:
    move_time: float = 1.0
    bank: float = 0.0  # for the whole game, drawn on when a move takes longer than move_time
    carry_over: bool = False  # what a move leaves of move_time goes into the bank
    grace: float = 0.02
    start_time: float = 20.0
    build_time: float = 120.0
    memory_mb: int = 1024
    scratch_mb: int = 256
    clock: Literal["fair", "wall"] = "fair"
    sandbox: Literal["on", "required", "off"] = "on"
    untimed: bool = False  # bots are told that there is no clock, and move_time is a last resort
    win_score: float = 0  # a game is won once both bots report such a lead; 0 for never
    draw_score: float = 0  # or drawn, late in the game, once neither reports more
    timeout_draws: bool = False  # if the opponent could not have won

    @property
    def has_bank(self) -> bool:
        return self.bank > 0 or self.carry_over

    def with_only(self, move_time: float) -> "Limits":
        return replace(self, move_time=move_time, bank=0, carry_over=False)

    def at_odds(self, odds: float) -> "Limits":
        if odds == 1:
            return self
        return replace(self, move_time=self.move_time * odds, bank=self.bank * odds)

    def average_move(self, plies: int) -> float:
        """For bots that use all of their time, in a game of this length."""
        return self.move_time + 2 * self.bank / plies


@dataclass(frozen=True)
class Program:
    """How to start a bot: from a Python `source` file, or by a `command`."""

    source: str = ""
    command: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    transport: Literal["ipc", "tcp"] = "ipc"
    speaks: str = "referee"  # or the name of one of the SDK's bridges
    kit: str = ""  # the language, if its commands came from a starter kit
    compiler: str = ""  # the module that builds a built-in bot, once for all tournaments
    guest: GuestKind = ""  # a seat that the referee does not start
    problem: str = ""  # why it cannot start at all, such as a bad bot.toml
    note: str = field(default="", compare=False)  # a sentence for its verdict, if it does not start


# For each file: its name, what to put at its start, and whether to keep what was there.
Spoiling = tuple[tuple[str, bytes, bool], ...]


@dataclass(frozen=True)
class OwnCode:
    """Of a bot that has a handout's files beside its own."""

    spoiling: Spoiling  # of all its own
    verdict: str  # if it plays just as well without them


@dataclass(frozen=True)
class BotSpec:
    id: str
    name: str
    snapshot: Path
    program: Program
    options: dict[str, Any] = field(default_factory=dict)
    digest: str = ""  # of the snapshot
    environment: CourseEnvironment | None = None
    odds: float = 1  # what its time is multiplied by
    keep_alive: bool = False  # its process may go on to its next game
    profile: bool = False
    own_code: OwnCode | None = None


@dataclass(frozen=True)
class GameSpec:
    game: str
    bots: tuple[BotSpec, BotSpec]  # the one with the first colour comes first
    builds: Path  # where built snapshots are kept between games
    opening: tuple[str, ...] = ()
    seed: int = 0
    limits: Limits = Limits()
    private: tuple[str, ...] = ()  # paths hidden from bots, even inside a folder that they may read
    earlier_moves: tuple[MoveRecord, ...] = ()  # those made before the machine failed this game
    start: str = ""  # the position that the opening is played from, if not the initial one
    luck: str = field(default="", repr=False)  # the secret behind its events; by default a new one
    events: tuple[str, ...] = ()  # to be taken before any is drawn

    def history(self) -> History:
        return History(find_game(self.game), self.opening, self.start)

    def limits_of(self, color: str) -> Limits:
        return self.limits.at_odds(self.bots[find_game(self.game).colors.index(color)].odds)
