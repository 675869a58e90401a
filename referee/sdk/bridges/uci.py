"""Chess engines that speak the Universal Chess Interface, such as Stockfish."""

import math
import re
from collections.abc import Sequence
from typing import Any

from referee.errors import suggest
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError, Thinker
from referee.sdk.turn import Turn
from referee.text import one_line

_LIMITS = ("depth", "nodes")  # options that go with `go`; all others are the engine's own
_SHARE_OF_TIME, _MARGIN = 0.9, 0.01  # engines look at the clock only now and then
_SECONDS_WITH_NO_CLOCK = 1.0
_MATE = 1000  # in pawns
_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)")
_FIGURE = re.compile(r"\s(depth|nodes|cp|mate|multipv)\s+(-?\d{1,15})\b")


class UciBot:
    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)

    def load(self, start: Start) -> Thinker:
        options = dict(start.options)
        self._start = start
        self._limits = [_limit(key, options.pop(key)) for key in _LIMITS if key in options]
        offered = map(_OPTION.match, self._ask("uci", "uciok"))
        known = {_key(found[1]): found[1] for found in offered if found}
        for key, value in options.items():
            if _key(key) not in known:
                raise BotError(
                    f"the engine has no option {one_line(key, 40)}."
                    f"{suggest(_key(key), [*known, *_LIMITS])}"
                )
            text = str(value).lower() if isinstance(value, bool) else one_line(str(value), 4096)
            self._engine.send(f"setoption name {known[_key(key)]} value {text}")
        self._engine.send("ucinewgame")
        self._ask("isready", "readyok")
        return self._think

    def _ask(self, command: str, last: str) -> list[str]:
        """The options that it lists on the way. Its other lines go to the log."""
        self._engine.send(command)
        options = []
        while (line := self._engine.read().strip()) != last:
            if line.startswith("option"):
                options.append(line)
            elif line:
                print(line)
        return options

    def _think(self, turn: Turn) -> str:
        # With the moves, and not just a FEN, so that it can see a repetition coming.
        self._engine.send(
            " ".join(["position startpos", *(["moves"] if turn.moves else []), *turn.moves])
        )
        self._engine.send(" ".join(["go", *self._limits, *self._time(turn)]))
        while (words := (line := self._engine.read()).split())[:1] != ["bestmove"]:
            if words[:1] == ["info"] and "string" not in words:
                _report(line, turn)
            elif words and "NNUE" not in words:  # Stockfish names its network at every move
                print(line)
        return "".join(words[1:2])

    def _time(self, turn: Turn) -> list[str]:
        left, start = turn.time_left(), self._start
        if start.time_ms and (start.bank_ms or start.carry_over):
            # The free time of each move is its increment, given in advance.
            own, other = ("w", "b") if start.color == "white" else ("b", "w")
            clocks = {
                f"{own}time": max(1, round(1000 * (max(left, 0) + turn.bank_left() - _MARGIN))),
                f"{other}time": round(1000 * turn.opponent_bank) + start.time_ms,
            } | dict.fromkeys(("winc", "binc"), start.time_ms)
            return [f"{key} {clocks[key]}" for key in ("wtime", "btime", "winc", "binc")]
        if math.isinf(left) and self._limits:
            return []
        seconds = _SECONDS_WITH_NO_CLOCK if math.isinf(left) else left * _SHARE_OF_TIME - _MARGIN
        return [f"movetime {max(1, round(1000 * seconds))}"]


def _key(name: str) -> str:
    """So that Skill Level can be typed as skill_level."""
    return re.sub(r"[\s_-]+", "_", name.lower())


def _limit(key: str, value: Any) -> str:
    if type(value) is not int or value < 1:
        raise BotError(f"the option {key} must be a whole number from 1, not {value!r}")
    return f"{key} {value}"


def _report(line: str, turn: Turn) -> None:
    figures = {key: int(number) for key, number in _FIGURE.findall(line)}
    turn.report(nodes=figures.get("nodes"))
    if figures.get("multipv", 1) != 1:
        return
    if "cp" in figures:
        turn.report(depth=figures.get("depth"), score=figures["cp"] / 100)
    elif mate := figures.get("mate"):
        turn.report(depth=figures.get("depth"), score=math.copysign(_MATE, mate) - mate)
