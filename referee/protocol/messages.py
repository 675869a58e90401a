from dataclasses import dataclass, field
from typing import Any

VERSION = 1
ENDPOINT_VARIABLE = "REFEREE_ENDPOINT"
RESIGN = "resign"

Info = dict[str, int | float]


@dataclass(frozen=True, slots=True)
class Hello:
    protocol: int = VERSION


@dataclass(frozen=True, slots=True)
class Start:
    game: str
    color: str
    time_ms: int | None
    seed: int
    options: dict[str, Any]
    clock: str = "wall"


@dataclass(frozen=True, slots=True)
class Ready:
    pass


@dataclass(frozen=True, slots=True)
class Turn:
    id: int
    legal: list[str]
    moves: list[str]
    time_ms: int | None
    state: dict[str, Any]  # the game's own keys, such as `board`; beside the others on the wire


@dataclass(frozen=True, slots=True)
class Move:
    id: int
    move: str
    info: Info = field(default_factory=dict)
    note: str = ""  # quoted in the verdict if the move is illegal


@dataclass(frozen=True, slots=True)
class End:
    winner: str | None
    ending: str


FromBot = Hello | Ready | Move
FromReferee = Start | Turn | End
