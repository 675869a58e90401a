"""Seats that the referee does not start or time: a person, or a bot under a debugger."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from time import perf_counter
from typing import Protocol

import zmq

from referee.arena.bot_output import BotLog
from referee.arena.channel import Channel
from referee.arena.record import Ending, Evidence, MoveRecord, to_ms
from referee.arena.seat import checked_move, expect, new_start, new_turn
from referee.arena.spec import BotSpec
from referee.arena.supervisor import GameContext
from referee.arena.verdicts import Forfeit
from referee.games import History
from referee.games.sight import seen_by
from referee.protocol import messages

_USUAL_PORT = 27464  # the same each time, so that a debugger's settings can be kept
_LAST_WORDS_MS = 200


class Quit(KeyboardInterrupt):
    """The person has asked to leave the game."""


class TakeBack(Exception):
    """The person on move wants to go back to their previous turn."""


class Keyboard(Protocol):
    may_undo: bool  # not against someone on another machine
    hint: Callable[[History], tuple[str, str]]  # a bot's name, and its move if it made one

    def choose(self, history: History, moves: list[MoveRecord], names: Mapping[str, str]) -> str:
        """A legal move, or "resign". May raise TakeBack, if the person has made a move."""

    def announce(self, endpoint: str, color: str) -> None:
        """Say where a bot should connect."""


def as_records(seen: History) -> list[MoveRecord]:
    return [MoveRecord(action.move, action.color, 0, 0, {}) for action in seen.log]


def as_shown(
    history: History, moves: list[MoveRecord], viewer: str | None
) -> tuple[History, list[MoveRecord]]:
    """For a person's screen."""
    seen = seen_by(history, viewer)
    return (history, moves) if seen is history else (seen, as_records(seen))


class Guest:
    def __init__(
        self, context: GameContext, bot: BotSpec, color: str, keyboard: Keyboard | None
    ) -> None:
        """Without a keyboard, the seat is empty."""
        self.bot = bot
        self.color = color
        self.log = BotLog()
        self.usage: dict[str, float] = {} if keyboard else {"start_ms": 0, "memory_mb": 0}
        self._spec = context.spec
        self._keyboard = keyboard

    def start(self) -> None:
        pass

    def ask(self, history: History, moves: list[MoveRecord]) -> MoveRecord:
        started = perf_counter()
        move, info = self._choose(history, moves)
        ms = to_ms(perf_counter() - started)
        return MoveRecord(
            move, self.color, ms, ms, info, to_ms(self._spec.limits_of(self.color).bank)
        )

    def evidence(self) -> Evidence:
        return Evidence(self.color, 0, 0, 0, "")

    def say_goodbye(self, end: messages.End) -> None:
        pass

    def _choose(self, history: History, moves: list[MoveRecord]) -> tuple[str, messages.Info]:
        names = {c: bot.name for c, bot in zip(history.game.colors, self._spec.bots, strict=True)}
        move = messages.RESIGN
        if self._keyboard:
            move = self._keyboard.choose(*as_shown(history, moves, self.color), names)
        if move == messages.RESIGN:
            raise Forfeit(Ending.RESIGNED)
        return move, {}


class AttachedBot(Guest):
    def __init__(
        self, context: GameContext, bot: BotSpec, color: str, keyboard: Keyboard, cleanup: ExitStack
    ) -> None:
        super().__init__(context, bot, color, keyboard)
        try:
            self._channel = Channel(context.sockets, None, _USUAL_PORT)
        except zmq.ZMQError:
            self._channel = Channel(context.sockets, None)
        cleanup.callback(self._channel.close)
        self._departures = self._channel.socket.get_monitor_socket(zmq.EVENT_DISCONNECTED)
        cleanup.callback(self._departures.close, 0)
        cleanup.callback(self._channel.socket.disable_monitor)

    def start(self) -> None:
        assert self._keyboard
        self._keyboard.announce(self._channel.endpoint, self.color)
        expect(messages.Hello, self._receiver(Ending.NO_START))
        self._channel.send(new_start(self._spec, self.color, None, self.bot.options))
        expect(messages.Ready, self._receiver(Ending.NO_START))

    def say_goodbye(self, end: messages.End) -> None:
        self._channel.send(end)
        self._departures.poll(_LAST_WORDS_MS)  # closing at once would drop the message

    def _choose(self, history: History, moves: list[MoveRecord]) -> tuple[str, messages.Info]:
        self._channel.send(turn := new_turn(history, None))
        while (answer := expect(messages.Move, self._receiver(Ending.CRASH))).provisional:
            pass
        return checked_move(history, turn, answer), answer.info

    def _receiver(self, ending_on_leaving: Ending) -> Callable[[], messages.FromBot]:
        def receive() -> messages.FromBot:
            while True:
                has_left = self._departures.poll(0)
                if self._channel.socket.poll(_LAST_WORDS_MS):
                    if (frame := self._channel.receive()) is not None:
                        return self._channel.decode(frame)
                elif has_left:
                    raise Forfeit(ending_on_leaving, "it disconnected")

        return receive
