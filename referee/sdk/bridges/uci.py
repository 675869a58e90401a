"""Chess engines that speak the Universal Chess Interface, such as Stockfish."""

import math
import re
from collections import deque
from collections.abc import Sequence
from typing import Any

from referee.errors import suggest
from referee.games import History, find_game
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError, Thinker
from referee.sdk.turn import Turn
from referee.text import one_line

_LIMITS = ("depth", "nodes")  # options that go with `go`; all others are the engine's own
_SHARE_OF_TIME, _MARGIN = 0.9, 0.01  # engines look at the clock only now and then
_SECONDS_WITH_NO_CLOCK = 1.0
_NEWS_KEPT = 1024  # lines; more than any engine's `MultiPV`
_MATE = 1000  # in pawns
_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)")
_FIGURE = re.compile(r"\s(depth|nodes|cp|mate|multipv)\s+(-?\d{1,15})\b")


_CASTLING = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}


class UciBot:
    can_play_again = True

    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)
        self._is_set_up = False

    def load(self, start: Start) -> Thinker:
        self._start = start
        if not self._is_set_up:
            self._set_up(dict(start.options))
        self._engine.send("ucinewgame")
        self._ask("isready", "readyok")
        return self._think

    def _set_up(self, options: dict[str, Any]) -> None:
        self._is_set_up = True
        self._limits = [_limit(key, options.pop(key)) for key in _LIMITS if key in options]
        offered = map(_OPTION.match, self._ask("uci", "uciok"))
        known = {_key(found[1]): found[1] for found in offered if found}
        if "threads" in known and "threads" not in map(_key, options):
            options = {"threads": 1} | options  # it has one core
        for key, value in options.items():
            if _key(key) not in known:
                raise BotError(
                    f"the engine has no option {one_line(key, 40)}."
                    f"{suggest(_key(key), [*known, *_LIMITS])}"
                )
            text = str(value).lower() if isinstance(value, bool) else one_line(str(value), 4096)
            self._engine.send(f"setoption name {known[_key(key)]} value {text}")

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
        start = f"fen {self._start.start}" if self._start.start else "startpos"
        position = ["position", start, *(["moves"] if turn.moves else []), *turn.moves]
        go = ["go", *self._limits, *self._time(turn)]
        self._engine.send(f"{' '.join(position)}\n{' '.join(go)}")
        news: deque[str] = deque(maxlen=_NEWS_KEPT)
        while not (line := self._engine.read().lstrip()).startswith("bestmove"):
            if line.startswith("info") and "string" not in line:
                if "nodes" in line or "score" in line:
                    news.append(line)
            elif line and "NNUE" not in line:  # Stockfish names its network at every move
                print(line)
        _report(news, turn)
        move = "".join(line.split()[1:2])
        return self._as_castling(move, turn.moves) if move in _CASTLING else move

    def _as_castling(self, move: str, moves: list[str]) -> str:
        """Some engines castle as in Chess960, with the king taking its own rook."""
        history = History(find_game(self._start.game), moves, self._start.start)
        is_king = history.position.board.king(history.seat == 0) == 4 + 56 * history.seat
        return _CASTLING[move] if is_king and history.allows(_CASTLING[move]) else move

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
        ms = max(1, round(1000 * seconds))
        # Some engines read only the clocks. To them, this is the last move before a time control.
        return [f"movetime {ms}", *[f"wtime {ms} btime {ms} movestogo 1"] * (not self._limits)]


def _key(name: str) -> str:
    """So that Skill Level can be typed as skill_level."""
    return re.sub(r"[\s_-]+", "_", name.lower())


def _limit(key: str, value: Any) -> str:
    if type(value) is not int or value < 1:
        raise BotError(f"the option {key} must be a whole number from 1, not {value!r}")
    return f"{key} {value}"


def _report(news: deque[str], turn: Turn) -> None:
    """The last count of nodes, and the last score of the best line."""
    nodes = None
    for line in reversed(news):
        figures = dict(_FIGURE.findall(line))
        if nodes is None and "nodes" in figures:
            turn.report(nodes=(nodes := int(figures["nodes"])))
        mate = int(figures.get("mate", 0))
        if figures.get("multipv", "1") == "1" and (mate or "cp" in figures):
            score = math.copysign(_MATE, mate) - mate if mate else int(figures["cp"]) / 100
            depth = int(figures["depth"]) if "depth" in figures else None
            turn.report(depth=depth, score=score, pv=line.partition(" pv ")[2] or None)
            return
