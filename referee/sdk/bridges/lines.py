"""The line protocol of protocol.md, which the Java, C and JavaScript kits speak."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from referee.protocol.codec import INFO_KEYS
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import Thinker
from referee.sdk.turn import Turn

_READY, _ANSWER = re.compile("(@ready)"), re.compile("(@move |@propose (?!.*@move ))")
_ROW_AND_COLUMN = re.compile(r"(-?\d{1,10}),(-?\d{1,10})")


class LinesBot:
    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)
        self.can_play_again = False

    def load(self, start: Start) -> Thinker:
        self._time_ms = -1 if start.time_ms is None else start.time_ms
        words = ["start", start.game, start.color, self._time_ms, start.seed, start.clock]
        words += [f"{_word(key)}={_word(value)}" for key, value in start.options.items()]
        self._engine.send(" ".join(map(str, words)))
        wishes = self._await(_READY)[1].split()
        self._wants_game, self.can_play_again = "with-game" in wishes, "keep-alive" in wishes
        return self._think

    def _think(self, turn: Turn) -> object:
        squares = "".join(str(disc) for row in turn.board for disc in row)
        legal = " ".join(f"{row},{col}" for row, col in turn.legal_moves)
        lines = [f"turn {self._time_ms} {turn.me} {squares} {legal}"]
        if self._wants_game:
            times = (round(1000 * seconds) for seconds in (turn.bank_left(), turn.bank_share))
            lines.insert(0, " ".join(["game", *map(str, times), *turn.moves]))
        self._engine.send("\n".join(lines))
        while True:
            marker, words = self._await(_ANSWER)
            move = _read_move(words, turn)
            if marker == "@move ":
                return move
            turn.propose(move)

    def _await(self, marker: re.Pattern[str]) -> tuple[str, str]:
        """The marker, and what follows. All else is the bot's own printing, and goes to its log."""
        while True:
            printed, *found = marker.split(self._engine.read(), maxsplit=1)
            if printed or not found:
                print(printed)
            if found:
                return found[0], found[1]


def _read_move(words: str, turn: Turn) -> object:
    move, *figures = words.split() or [""]
    for key, _, text in (figure.partition("=") for figure in figures):
        if key == "pv":
            turn.report(pv=text.replace(",", " "))
        elif key in INFO_KEYS:
            with suppress(ValueError, OverflowError):
                number = float(text)
                figure: dict[str, Any] = {key: int(number) if number.is_integer() else number}
                turn.report(**figure)
    if move in ("null", "undefined"):
        return None
    found = _ROW_AND_COLUMN.fullmatch(move)
    return (int(found[1]), int(found[2])) if found else move


def _word(value: object) -> str:
    return quote(str(value).lower() if isinstance(value, bool) else str(value), safe="")
