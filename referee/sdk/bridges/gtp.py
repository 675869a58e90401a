"""Engines that speak the Go Text Protocol, such as grhino."""

from collections.abc import Sequence
from contextlib import suppress

from referee.games import PASS
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError, Thinker
from referee.sdk.turn import Turn


class GtpBot:
    can_play_again = True

    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)

    def load(self, start: Start) -> Thinker:
        if start.start:
            raise BotError("GTP cannot set up a position. Start from moves instead.")
        self._known = 0  # how many of the game's moves the engine has
        self._ask("boardsize 8")
        self._ask("clear_board")
        self._has_bank = bool(start.bank_ms or start.carry_over)
        if start.time_ms is not None:
            free = start.time_ms // 1000
            period = f"{max(1, free)} 1" if free or not self._has_bank else "0 0"
            self._tell_time(f"time_settings {start.bank_ms // 1000} {period}")
        return self._think

    def _tell_time(self, command: str) -> None:
        with suppress(BotError):  # optional in GTP, and in whole seconds
            self._ask(command)

    def _think(self, turn: Turn) -> str:
        for ply, move in enumerate(turn.moves[self._known :], self._known):
            try:
                self._ask(f"play {'bw'[ply % 2]} {move}")
            except BotError:
                if move != PASS:  # some engines want to hear of a pass, and grhino refuses it
                    raise
        self._known = len(turn.moves) + 1  # genmove also plays the move
        color = "bw"[len(turn.moves) % 2]
        if self._has_bank:
            self._tell_time(f"time_left {color} {int(turn.bank_left())} 0")
        return self._ask(f"genmove {color}")

    def _ask(self, command: str) -> str:
        self._engine.send(command)
        while not (reply := self._engine.read()).startswith(("=", "?")):
            if reply.strip():
                print(reply)
        while self._engine.read().strip():  # an empty line ends every reply
            pass
        if reply.startswith("?"):
            raise BotError(f"the engine answered `{command}` with `{reply}`")
        return reply[1:].strip()
