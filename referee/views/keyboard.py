"""The person at the keyboard: asks for their moves, and tells them where to attach a bot."""

import sys
from collections.abc import Mapping

from rich.console import Console

from referee.arena.guests import TakeBack
from referee.arena.record import MoveRecord
from referee.games import PASS, History
from referee.protocol.messages import ENDPOINT_VARIABLE, RESIGN
from referee.text import one_line, quoted
from referee.views.lines import BAD, FAINT
from referee.views.position import position_lines, print_lines


class TerminalKeyboard:
    def __init__(self, console: Console) -> None:
        self._console = console

    def announce(self, endpoint: str, color: str) -> None:
        command = quoted(sys.executable, "-m", "referee.sdk", "--connect", endpoint)
        for line in (
            f"Waiting, with no clock, for a bot to play {color} at {endpoint}",
            "Start it under your debugger, or in another terminal:",
            f"  a Python bot:  {command} bot.py",
            f"  a kit's bot:   {command} --speaks lines -- COMMAND",
            "                 once compiled, COMMAND is: java Kit Bot, or ./bot, or node kit.js",
            f"  any other:     with {ENDPOINT_VARIABLE}={endpoint}",
        ):
            self._console.print(line, soft_wrap=True)

    def choose(self, history: History, moves: list[MoveRecord], names: Mapping[str, str]) -> str:
        console = self._console
        own = [
            n for n, move in enumerate(moves) if move.color == history.color and move.move != PASS
        ]
        if console.is_interactive:
            console.clear()
        size = 1 + (console.height >= 23 and console.width >= 56)
        print_lines(position_lines(history, names, console, size, mark_legal=True), console)
        news = (
            f"{move.color.capitalize()} had to pass."
            if move.move == PASS
            else f"{move.color.capitalize()} played {move.move}."
            for move in moves[own[-1] if own else 0 :]
        )
        console.print(" ".join(news))
        console.print(f"Type {' '.join(history.legal)}, undo or resign.", style=FAINT)
        while True:
            answer = self._read(f"Move {history.move_number}, {history.color}> ")
            if answer in history.legal or answer == RESIGN:
                return answer
            if answer in ("undo", "u") and own:
                raise TakeBack
            if answer in ("undo", "u"):
                console.print("You have no move to undo.", style=BAD)
            elif answer:
                choices = " ".join(history.legal)
                console.print(f"{one_line(answer, 20)} is not legal. Try {choices}.", style=BAD)

    def _read(self, prompt: str) -> str:
        self._console.print(prompt, end="", style="bold")
        line = sys.stdin.readline()
        if not line:
            self._console.print()
            raise KeyboardInterrupt  # the input has ended
        return "".join(line.lower().split())
