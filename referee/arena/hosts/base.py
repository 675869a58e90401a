"""What the arena asks of a machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from referee.arena.channel import Channel
from referee.arena.clock import Meter
from referee.arena.record import Ending
from referee.arena.spec import Limits
from referee.arena.verdicts import Forfeit

MAX_PROCESSES = 32
MAX_THREADS = 128


class Access(NamedTuple):
    """How what a bot may read differs from the usual."""

    private: tuple[str, ...]
    supplied: tuple[str, ...] = ()
    game_code: tuple[str, ...] = ()  # the packages that the SDK must read to load an added game


@dataclass(frozen=True)
class Launch:
    """Runs the command itself, or hands it to the SDK if there is a `speaker` for it."""

    command: tuple[str, ...]
    speaker: str | None
    folder: Path
    scratch: Path
    environment: dict[str, str]
    limits: Limits
    access: Access
    pipes: Sequence[int] = ()  # its standard input and output, if the referee speaks through them


def cannot_run(reason: str | None) -> Forfeit:
    return Forfeit(Ending.NO_START, f"its command cannot run: {reason}")


class Footprint(NamedTuple):
    memory: int
    processes: int
    threads: int


class BotProcess(Protocol):
    """A bot's first process, and all that it starts."""

    meter: Meter
    wakers: list[int]  # descriptors that become readable on output or exit

    def take_output(self) -> bytes:
        """What it has printed since the last call. Never waits."""

    def exit_status(self) -> int | None:
        """None while it runs; minus the signal's number if one killed it."""

    def footprint(self) -> Footprint: ...

    def unlinked_bytes(self) -> int:
        """The size of the deleted files that it holds open."""

    def freeze(self) -> None: ...

    def thaw(self) -> None: ...

    def request_stack(self) -> None:
        """Ask the SDK to print where the bot is."""

    def close(self) -> None:
        """End it all."""


class Host(Protocol):
    workspace: Path  # a temporary folder, for as long as the host is open
    has_ipc: bool
    has_pipes: bool  # whether a launch may have them
    has_fair_clock: bool

    def launch(self, launch: Launch, channel: Channel | None) -> BotProcess: ...

    def close(self) -> None: ...
