"""The person at the keyboard: asks for their moves, and tells them where to attach a bot."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from rich.console import Console

from referee.arena import GameSpec, MoveRecord
from referee.arena.game import Spectator
from referee.arena.guests import Quit, TakeBack
from referee.arena.verdicts import full_stop
from referee.games import History, find_game
from referee.protocol.messages import ENDPOINT_VARIABLE, RESIGN
from referee.text import one_line, quoted
from referee.views.diagram import diagram_of, first_diagram
from referee.views.notation import numbered
from referee.views.terminal.console import colors_of
from referee.views.terminal.position import largest_size, position_lines, print_lines
from referee.views.terminal.styles import BAD, FAINT

_LEGEND_WIDTH = 36
_TEXT_ROWS = 7
_HELP = """\
moves    list the legal moves
hint     ask a built-in bot what it would play
undo     take back your last move, and the answer to it
resign   give up this game
quit     leave, without saving this game"""


class TerminalKeyboard:
    may_undo = True
    hint: Callable[[History], tuple[str, str]]  # set by whoever seats the person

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
        console, game = self._console, history.game
        own = [
            n for n, move in enumerate(moves) if move.color == history.color and not move.is_forced
        ]
        self._show(history, names, history.color)
        console.print(" ".join(_news(history, moves[own[-1] if own else 0 :])))
        console.print(_invitation(history, "undo, " * self.may_undo), style=FAINT)
        while True:
            typed = self._read(f"Move {history.move_number}, {history.color}> ")
            word = "".join(typed.lower().split())
            if word == RESIGN:
                return RESIGN
            if (move := game.read_move(history.position, typed)) in history.legal:
                return move
            if word in ("quit", "q", "exit"):
                raise Quit
            if word in ("undo", "u") and own and self.may_undo:
                raise TakeBack
            if word in ("undo", "u"):
                why = "You have no move to undo." if self.may_undo else "A remote game has no undo."
                console.print(why, style=BAD)
            elif word in ("moves", "?"):
                console.print(_choices(history))
            elif word in ("help", "h"):
                console.print(_HELP)
            elif word == "hint":
                console.print(_hint(history, *self.hint(history)))
            elif word:
                console.print(_refusal(history, move), style=BAD)

    def wait(self, history: History, names: Mapping[str, str], seen_by: str) -> None:
        if self._console.is_interactive:
            self._show(history, names, seen_by)
            self._console.print(f"Waiting for {history.color}'s move.", style=FAINT)

    def _show(self, history: History, names: Mapping[str, str], seen_by: str) -> None:
        console, diagram = self._console, diagram_of(history, seen_by)
        if console.is_interactive:
            console.clear()
        room = console.width - _LEGEND_WIDTH, console.height - _TEXT_ROWS
        size = largest_size(diagram.scene, colors_of(console), *room)
        size = size if diagram.scene.has_sides else min(size, 2)  # which fits a move's name
        print_lines(position_lines(history, names, console, size, True, seen_by), console)

    def _read(self, prompt: str) -> str:
        try:
            if self._console.is_interactive and sys.stdout.isatty() and sys.stdin.isatty():
                with suppress(ImportError):  # Windows edits lines by itself
                    import readline  # noqa: F401  (it gives `input` the arrow keys)
                return input(prompt).strip()
            self._console.print(prompt, end="", style="bold")
            return input().strip()
        except EOFError:
            self._console.print()
            raise KeyboardInterrupt from None


class WaitingScreen(Spectator):
    """Shows a person their own move while the other machine thinks, which may take long."""

    def __init__(self, keyboard: TerminalKeyboard) -> None:
        self._keyboard = keyboard

    def begin(self, spec: GameSpec) -> None:
        self._bots = dict(zip(find_game(spec.game).colors, spec.bots, strict=True))

    def before_move(self, history: History, moves: list[MoveRecord]) -> None:
        people = [color for color, bot in self._bots.items() if bot.program.guest == "human"]
        if people and not history.is_over and history.color not in people:
            self._keyboard.wait(history, {c: bot.name for c, bot in self._bots.items()}, people[0])


def _hint(history: History, name: str, move: str) -> str:
    if not move:
        return f"{name} found no move to suggest."
    return f"{name} would play {history.game.notation(history.position, move)}."


def _news(history: History, latest: list[MoveRecord]) -> Iterator[str]:
    game = history.game
    replayed = History(game, history.moves[: len(history.moves) - len(latest)], history.start)
    for move in latest:
        if move.is_forced:
            yield f"{move.color.capitalize()} had to pass."
        else:
            replayed.push(move.move)
            written = numbered(game, replayed.plies - 1, replayed.last_written)
            yield f"{move.color.capitalize()} played {written}."


def _choices(history: History) -> str:
    written = [history.game.notation(history.position, move) for move in history.legal]
    return " ".join(sorted(written) if first_diagram(history.game).scene.has_sides else written)


def _invitation(history: History, undo: str) -> str:
    """Where each colour has a side, there are too many moves to list each time."""
    if not first_diagram(history.game).scene.has_sides:
        return f"Type {_choices(history)}, or hint, {undo}resign, quit or help."
    move = history.legal[len(history.legal) // 2]
    written = history.game.notation(history.position, move)
    return f"Type a move, like {written} or {move}. Or moves, hint, {undo}resign, quit or help."


def _refusal(history: History, move: str) -> str:
    """The game's own reasons are for a bot, and suit a person only if both squares are named."""
    game, squares = history.game, move.lower()
    if game.origin(squares) and game.square(squares):
        why = one_line(game.explain_illegal(history.position, squares))
        reason = full_stop(why.partition(". ")[0])  # the rest is advice on code
    else:
        reason = f"Try {_choices(history)}."
    return f"{one_line(move, 20)} is not legal. {reason}"
