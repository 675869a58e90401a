"""The person at the keyboard: asks for their moves, and tells them where to attach a bot."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

from rich.console import Console

from referee.arena import GameSpec, MoveRecord
from referee.arena.game import Spectator
from referee.arena.guests import Quit, TakeBack
from referee.arena.verdicts import full_stop
from referee.games import CHANCE, History, find_game
from referee.games.scene import stands_up
from referee.games.sight import SeenHistory
from referee.protocol.messages import ENDPOINT_VARIABLE, RESIGN
from referee.text import one_line, quoted
from referee.views.diagram import first_diagram
from referee.views.news import count_since, news
from referee.views.notation import set_apart, written
from referee.views.terminal.board import LARGEST
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.styles import BAD, FAINT

_TEXT_ROWS = 7
_NEWS_LINES = 3
_LISTED = 400  # moves
_SHORT_CUTS = {"q": "quit", "exit": "quit", "u": "undo", "h": "help", "?": "moves"}
_HELP = """\
moves    list the legal moves. "moves a1" lists those that have a1 in them
hint     ask a built-in bot what it would play
undo     take back your last move, and the answer to it
resign   give up this game
quit     leave, without saving this game
Where a move has the same name as one of these, type a slash first, like /undo."""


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
        console = self._console
        has_moved = any(move.color == history.color and move.is_chosen for move in moves)
        self._show(history, names, history.color)
        if told := _news(history, moves):
            most = _NEWS_LINES * console.width * 9 // 10 if console.is_interactive else len(told)
            console.print(told if len(told) <= most else f"…{told[-most:]}")
        console.print(_invitation(history, self.may_undo, console.width), style=FAINT)
        while True:
            typed = self._read(f"Move {history.move_number}, {one_line(history.color)}> ")
            if move := _meant(history, typed):
                return move
            word, _, rest = typed.lower().removeprefix("/").partition(" ")
            if not any(len(move) == 1 and move.isalpha() for move in history.legal):
                word = _SHORT_CUTS.get(word, word)  # or a slip in a game of letters would end it
            word = typed if rest and word != "moves" else word
            if word == RESIGN:
                return RESIGN
            if word == "quit":
                raise Quit
            if word == "undo" and has_moved and self.may_undo:
                raise TakeBack
            if word == "undo":
                kind = "hidden" if isinstance(history, SeenHistory) else "remote"
                why = (
                    "You have no move to undo." if self.may_undo else f"A {kind} game has no undo."
                )
                console.print(why, style=BAD)
            elif word == "moves":
                console.print(_choices(history, _LISTED, rest.strip()) or "No move has that in it.")
            elif word == "help":
                console.print(_HELP)
            elif word == "hint":
                console.print(_hint(history, *self.hint(history)))
            elif typed:
                console.print(_refusal(history, typed), style=BAD)

    def wait(self, history: History, names: Mapping[str, str], seen_by: str) -> None:
        if self._console.is_interactive:
            self._show(history, names, seen_by)
            self._console.print(f"Waiting for {history.color}'s move.", style=FAINT)

    def _show(self, history: History, names: Mapping[str, str], seen_by: str) -> None:
        console, scene = self._console, first_diagram(history.game).scene
        if console.is_interactive:
            console.clear()
        is_marked = not scene.has_sides and {cell.shape for cell in scene.cells} == {"square"}
        size = 2 if is_marked and not stands_up(scene.token) else LARGEST  # 2 fits a move's name
        lines = position_lines(history, names, console, size, True, seen_by, _TEXT_ROWS)
        print_lines(lines, console)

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
        if people and not history.is_over and history.color not in (*people, CHANCE):
            self._keyboard.wait(history, {c: bot.name for c, bot in self._bots.items()}, people[0])


def _hint(history: History, name: str, move: str) -> str:
    if not move:
        return f"{name} found no move to suggest."
    return f"{name} would play {written(history, move)}."


def _meant(history: History, typed: str) -> str | None:
    """A move may also be typed as it is listed: in quotes, or in the game's own notation."""
    game = history.game
    for text in (typed, typed.strip('"')) if typed else ():
        with suppress(ValueError, LookupError):  # a game may expect only moves
            if move := history.read(text):
                return move
    if game.defines("notation") and not game.defines("read_move"):
        alike = [
            m for m in history.legal if written(history, m).lower() == typed.strip('"').lower()
        ]
        return alike[0] if len(alike) == 1 else None
    return None


def _news(history: History, moves: list[MoveRecord]) -> str:
    """With the person's last move, unless the game tells of things in its own words."""
    count = count_since(history, history.color)
    count += all(action.color for action in history.log[-count - 1 :])
    names = {color: one_line(color).capitalize() for color in history.game.colors}
    return " ".join(news(history, min(count, len(moves)), names, is_numbered=True))


def _choices(history: History, most: int, part: str = "") -> str:
    """The first few of the legal moves that have `part` in them."""
    game = history.game
    every = (written(history, move) for move in history.legal)
    found = [set_apart(text) for text in every if part in text.lower()]
    found = sorted(found) if game.defines("notation") else found
    more = f" and {len(found) - most:,} more" if len(found) > most else ""
    return " ".join(one_line(text, 80) for text in found[:most]) + more


def _invitation(history: History, may_undo: bool, width: int) -> str:
    """With every move if they take about a line, and otherwise with examples."""
    words = ["hint", *["undo"] * may_undo, RESIGN, "quit", "help"]
    *words, last = ("/" * bool(history.find(word)) + word for word in words)
    commands, legal = f"{', '.join(words)} or {last}.", history.legal
    if len(legal) < 20 and len(choices := _choices(history, 20)) < width:
        return f"Type {choices}, or {commands}"
    move = legal[len(legal) // 2]
    first = written(history, move)
    second = move if move != first else legal[0]
    examples = dict.fromkeys(one_line(set_apart(text), 80) for text in (first, second))
    return f"Type a move, like {' or '.join(examples)}. Or moves, {commands}"


def _refusal(history: History, typed: str) -> str:
    """The game's own reasons are for a bot, and suit a person only if both squares are named."""
    game, reason = history.game, f"Try {_choices(history, 12)}."
    with suppress(ValueError, LookupError):
        squares = game.read_move(history.position, typed).lower()
        if game.origin(squares) and game.square(squares):
            why = one_line(game.explain_illegal(history.position, squares))
            reason = full_stop(why.partition(". ")[0])  # the rest is advice on code
    return f"{one_line(typed, 20)} is not legal. {reason}"
