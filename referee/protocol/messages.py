from typing import Any, NamedTuple

VERSION = 1
ENDPOINT_VARIABLE = "REFEREE_ENDPOINT"
RESIGN = "resign"

Info = dict[str, Any]  # `depth`, `nodes` and `score` are numbers, and `pv` is moves in one string


class Hello(NamedTuple):
    protocol: int = VERSION


class Start(NamedTuple):
    game: str
    color: str
    time_ms: int | None
    seed: int
    options: dict[str, Any]
    clock: str = "wall"
    bank_ms: int = 0
    carry_over: bool = False
    start: str = ""
    keep_alive: bool = False
    profile: bool = False  # for our SDK alone
    parameters: dict[str, Any] = {}  # noqa: RUF012
    digest: str = ""  # of the game's files, if it came as files
    typical_plies: int = 0  # for our SDK's share of a bank
    only_new_moves: bool = False  # the bot may ask for that. One that outlives an undo may not


class Ready(NamedTuple):
    keep_alive: bool = False
    only_new_moves: bool = False  # asks that `moves` leave out those of earlier turns


class TurnMessage(NamedTuple):
    id: int
    legal: list[str]
    moves: list[str]
    time_ms: int | None
    state: dict[str, Any]  # the game's own keys, such as `board`; beside the others on the wire
    bank_ms: int = 0
    opponent_bank_ms: int = 0


class Move(NamedTuple):
    id: int
    move: str
    info: Info
    note: str = ""  # quoted in the verdict if the move is illegal
    provisional: bool = False  # played only if no other move arrives in time


class End(NamedTuple):
    winner: str | None
    ending: str


FromBot = Hello | Ready | Move
FromReferee = Start | TurnMessage | End
