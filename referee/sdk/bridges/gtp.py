"""Engines that speak the Go Text Protocol, such as grhino."""

from collections.abc import Sequence
from contextlib import suppress

from referee.games import PASS
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError, Thinker
from referee.sdk.turn import Turn


class GtpBot:
    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)
        self._known = 0  # how many of the game's moves the engine has

    def load(self, start: Start) -> Thinker:
        self._ask("boardsize 8")
        self._ask("clear_board")
        if start.time_ms is not None:
            with suppress(BotError):  # optional in GTP, and in whole seconds
                self._ask(f"time_settings 0 {max(1, start.time_ms // 1000)} 1")
        return self._think

    def _think(self, turn: Turn) -> str:
        for ply, move in enumerate(turn.moves[self._known :], self._known):
            try:
                self._ask(f"play {'bw'[ply % 2]} {move}")
            except BotError:
                if move != PASS:  # some engines want to hear of a pass, and grhino refuses it
                    raise
        self._known = len(turn.moves) + 1  # genmove also plays the move
        return self._ask(f"genmove {'bw'[len(turn.moves) % 2]}")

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
