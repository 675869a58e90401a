"""Our messages as the Universal Chess Interface has them, and back. It does no I/O itself."""

import math
import re
from collections import deque
from collections.abc import Callable
from typing import Any

from referee.errors import suggest
from referee.games import History, find_game
from referee.protocol.codec import known_figures
from referee.protocol.messages import (
    End,
    FromBot,
    FromReferee,
    Info,
    Move,
    Ready,
    Start,
    TurnMessage,
)
from referee.text import one_line

_LIMITS = ("depth", "nodes")  # options that go with `go`; all others are the engine's own
_SHARE_OF_TIME, _MARGIN_MS = 0.9, 10  # engines look at the clock only now and then
_MS_WITH_NO_CLOCK = 1000
_NEWS_KEPT = 1024  # lines; more than any engine's `MultiPV`
_MOST_OPTIONS = 10_000
_OF_A_FULL_ENGINE = ({"hash", "threads"}, {"move_overhead"}, {"moveoverhead"})
_MATE = 1000  # in pawns
_OPTION = re.compile(r"option\s+name\s+(.{1,200}?)\s+type\s+(\w+)")
_FIGURE = re.compile(r"\b(depth|nodes|cp|mate|multipv)\s+(-?\d{1,15})\b")
_CASTLING = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}


class OptionError(Exception):
    """The engine cannot play with the options that it was given."""


class Uci:
    def __init__(self, send: Callable[[str], None], log: Callable[[str], None]) -> None:
        """Both take text without its last line end. `log` gets the engine's own remarks."""
        self._send = send
        self._log = log
        self._offered: dict[str, str] = {}
        self._is_set_up = False
        self._position = self._go = ""  # how those two commands begin
        self._awaited = ""  # the word that ends what the engine is saying
        self._news: deque[str] = deque(maxlen=_NEWS_KEPT)

    def tell(self, message: FromReferee) -> None:
        if isinstance(message, TurnMessage):
            self._turn = message
            self._news.clear()
            # With the moves, and not just a FEN, so that it can see a repetition coming.
            moves = f" moves {' '.join(message.moves)}" if message.moves else ""
            self._ask(f"{self._position}{moves}\n{self._go}{self._time(message)}", "bestmove")
        elif isinstance(message, Start):
            self._start = message
            self._position = (
                f"position fen {message.start}" if message.start else "position startpos"
            )
            if self._is_set_up:
                self._new_game()
            else:
                self._ask("uci", "uciok")
        elif isinstance(message, End) and not self._start.keep_alive:
            self._send("quit")

    def hear(self, line: str) -> FromBot | None:
        """Raises OptionError."""
        line = line.strip()
        if line.startswith("info") and "string" not in line:
            if "nodes" in line or "score" in line:
                self._news.append(line)
        elif self._awaited and line.startswith(self._awaited):
            return self._conclude(line)
        elif option := _OPTION.match(line):
            if len(self._offered) < _MOST_OPTIONS:
                self._offered[_key(option[1])] = option[1]
        elif line and "NNUE" not in line:  # Stockfish names its network at every move
            self._log(line)
        return None

    def _ask(self, lines: str, awaited: str) -> None:
        self._awaited = awaited
        self._send(lines)

    def _conclude(self, line: str) -> FromBot | None:
        word, self._awaited = self._awaited, ""
        if word == "bestmove":
            move = "".join(line.split()[1:2])[:60]
            return Move(self._turn.id, self._as_ours(move), self._figures())
        if word == "readyok":
            return Ready(self._start.keep_alive)
        self._set_up(dict(self._start.options))
        self._new_game()
        return None

    def _new_game(self) -> None:
        self._ask("ucinewgame\nisready", "readyok")

    def _set_up(self, options: dict[str, Any]) -> None:
        limits = [_limit(key, options.pop(key)) for key in _LIMITS if key in options]
        self._go, self._has_limits, self._is_set_up = " ".join(["go", *limits]), bool(limits), True
        if "threads" in self._offered and "threads" not in map(_key, options):
            options = {"threads": 1} | options  # it has one core
        for key, value in options.items():
            if _key(key) not in self._offered:
                advice = suggest(_key(key), [*self._offered, *_LIMITS])
                raise OptionError(f"the engine has no option {one_line(key, 40)}.{advice}")
            text = str(value).lower() if isinstance(value, bool) else one_line(str(value), 4096)
            self._send(f"setoption name {self._offered[_key(key)]} value {text}")

    def _time(self, turn: TurnMessage) -> str:
        free_ms, start = turn.time_ms, self._start
        if free_ms is None:
            return "" if self._has_limits else self._exactly(_MS_WITH_NO_CLOCK)
        if not (start.bank_ms or start.carry_over):
            return self._exactly(max(round(free_ms * _SHARE_OF_TIME) - _MARGIN_MS, 1))
        # The free time of each move is its increment, given in advance.
        clocks = max(free_ms + turn.bank_ms - _MARGIN_MS, 1), free_ms + turn.opponent_bank_ms
        white, black = clocks if start.color == "white" else clocks[::-1]
        return f" wtime {white} btime {black} winc {free_ms} binc {free_ms}"

    def _exactly(self, ms: int) -> str:
        """A simple engine may read only the clocks. To it, this is a time control's last move.

        A full one would obey those too, and keep half of its time in hand.
        """
        is_full = any(options <= self._offered.keys() for options in _OF_A_FULL_ENGINE)
        clocks = "" if self._has_limits or is_full else f" wtime {ms} btime {ms} movestogo 1"
        return f" movetime {ms}{clocks}"

    def _as_ours(self, move: str) -> str:
        """Some engines castle as in Chess960, with the king taking its own rook."""
        if move not in _CASTLING:
            return move
        history = History(find_game(self._start.game), self._turn.moves, self._start.start)
        is_king = history.position.board.king(history.seat == 0) == 4 + 56 * history.seat
        return _CASTLING[move] if is_king and history.allows(_CASTLING[move]) else move

    def _figures(self) -> Info:
        """The last count of nodes, and the last exact score of the best line."""
        info: Info = {}
        for line in reversed(self._news):
            words, _, moves = line.partition(" pv ")
            figures = {key: int(number) for key, number in _FIGURE.findall(words)}
            if "nodes" in figures:
                info.setdefault("nodes", figures["nodes"])
            mate = figures.get("mate")
            is_exact = (mate or "cp" in figures) and "bound" not in words
            if figures.get("multipv", 1) == 1 and is_exact:
                score = math.copysign(_MATE, mate) - mate if mate else figures["cp"] / 100
                info |= {"depth": figures.get("depth"), "score": score, "pv": moves}
                break
        return known_figures(info)


def _key(name: str) -> str:
    """So that Skill Level can be typed as skill_level."""
    return re.sub(r"[\s_-]+", "_", name.lower())


def _limit(key: str, value: Any) -> str:
    if type(value) is not int or value < 1:
        raise OptionError(f"the option {key} must be a whole number from 1, not {value!r}")
    return f"{key} {value}"
