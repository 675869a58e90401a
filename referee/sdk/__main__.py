"""`python -m referee.sdk`: how the referee starts a bot, and how you start one under a debugger."""

import argparse
import os
import sys
from collections.abc import Generator
from time import process_time
from types import GeneratorType

from referee.protocol.messages import ENDPOINT_VARIABLE, Start
from referee.sdk.loader import BotError, Thinker
from referee.sdk.main import RELAYS, SPEAKERS, main
from referee.sdk.session import Bot, play_games
from referee.sdk.turn import Turn


class _Unhurried:
    """With no clock, nothing else would ever stop a search that yields."""

    can_play_again = False

    def __init__(self, bot: Bot, seconds: float) -> None:
        self._bot = bot
        self._seconds = seconds

    def load(self, start: Start) -> Thinker:
        think = self._bot.load(start)

        def think_for_a_while(turn: Turn) -> object:
            answer = think(turn)
            return self._last_yield(answer) if isinstance(answer, GeneratorType) else answer

        return think_for_a_while

    def _last_yield(self, search: Generator[object, None, object]) -> object:
        end, best = process_time() + self._seconds, None  # CPU time stands still at a breakpoint
        try:
            while best is None or process_time() < end:
                move = next(search)
                best = best if move is None else move
        except StopIteration as stop:
            return best if stop.value is None else stop.value
        search.close()
        return best


def _run() -> None:
    parser = argparse.ArgumentParser(prog="python -m referee.sdk", description="Run one bot.")
    parser.add_argument("--connect", metavar="ADDRESS", help="from `referee play attach ...`")
    parser.add_argument("--speaks", choices=[*SPEAKERS, *RELAYS], default="python")
    parser.add_argument(
        "--think",
        type=float,
        default=1,
        metavar="S",
        help="with --connect: play a search's first yield after this much CPU time (default 1)",
    )
    parser.add_argument("bot", nargs="+", help="a Python file, or after -- an engine's command")
    arguments = parser.parse_args()
    if not (arguments.connect or ENDPOINT_VARIABLE in os.environ):
        parser.error("give --connect, with the address that `referee play attach sample` prints")
    if not arguments.connect:
        main([arguments.speaks, *arguments.bot])
    try:  # other exceptions go on to the debugger
        if arguments.speaks in RELAYS:
            RELAYS[arguments.speaks](arguments.bot, arguments.connect)
        else:
            bot = _Unhurried(SPEAKERS[arguments.speaks](arguments.bot), arguments.think)
            play_games(bot, arguments.connect)
    except BotError as error:
        sys.exit(f"Error: {error}")


_run()
