"""Engines that speak the NBoard protocol, such as Edax, Ntest and Egaroucid."""

import re
from collections.abc import Sequence
from contextlib import suppress

from referee.games import PASS
from referee.games.reversi.ggf import ggf
from referee.protocol.messages import Start
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import Thinker
from referee.sdk.turn import Turn

DEFAULT_DEPTH = 8  # engines need not heed the clock, so depth is what keeps one in time
# Such as "=== F5/2.50/0.1", "=== H4//1.52" or "=== c4 -3.00 0.1".
_ANSWER = re.compile(r"===\s*(\w+)(?:[/ ]([^/ ]*))?")


class NBoardBot:
    can_play_again = True

    def __init__(self, command: Sequence[str]) -> None:
        self._engine = Engine(command)

    def load(self, start: Start) -> Thinker:
        self._depth = start.options.get("depth", DEFAULT_DEPTH)
        for line in ("nboard 2", f"set depth {self._depth}", "ping 1"):
            self._engine.send(line)
        while (line := self._engine.read()).strip() != "pong 1":
            print(line)
        return self._think

    def _think(self, turn: Turn) -> str:
        # The whole game each time, so that the engine cannot fall out of step.
        minutes, seconds = divmod(int(turn.bank_left()), 60)
        clock = {"TI": f"{minutes}:{seconds:02}"} if turn.bank_share else {}
        has_passed = turn.moves[-1:] == [PASS]
        moves = turn.moves[:-1] if has_passed else turn.moves
        self._engine.send(f"set game {ggf(clock, ((move, None) for move in moves), turn.start)}")
        if has_passed:  # Edax drops one from the end of a game
            self._engine.send("move PA")
        self._engine.send("go")
        while not (answer := _ANSWER.match(line := self._engine.read())):
            if line.startswith("nodestats "):
                with suppress(ValueError, IndexError):
                    turn.report(nodes=int(line.split()[1]))
            else:
                print(line)
        with suppress(ValueError):
            turn.report(depth=int(self._depth))
            turn.report(score=float(answer[2] or ""))
        return PASS if answer[1].lower() == "pa" else answer[1]
