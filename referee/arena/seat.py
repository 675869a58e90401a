"""One bot's part in one game: the conversation of protocol.md, and the blame when it breaks."""

import random
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TypeVar

from referee.arena.build import built_folder
from referee.arena.limits import MB
from referee.arena.log import BotLog
from referee.arena.record import Ending, Evidence, MoveRecord, to_ms
from referee.arena.scratch import Scratch
from referee.arena.spec import BotSpec
from referee.arena.supervisor import Exited, GameContext, Late, Supervisor
from referee.arena.traces import cause_of_exit, excerpt, whereabouts
from referee.arena.verdicts import Forfeit, full_stop, seconds
from referee.errors import MachineError
from referee.games import History, find_game
from referee.protocol import messages
from referee.protocol.codec import TYPE_NAMES, ProtocolError
from referee.text import one_line

_TIME_TO_EXIT = 0.1
_TURN_IDS = random.Random()

M = TypeVar("M", bound=messages.FromBot)


class Seat:
    def __init__(self, context: GameContext, bot: BotSpec, color: str, cleanup: ExitStack) -> None:
        self.bot = bot
        self.color = color
        self.log = BotLog()
        self._context = context
        self._cleanup = cleanup
        self._limits = context.spec.limits
        self._time_ms = None if self._limits.untimed else round(self._limits.move_time * 1000)
        self._start_ms = 0.0
        self._turn_id: int | None = None
        self._best_so_far: messages.Move | None = None
        self._cut_short: set[int] = set()
        self._supervisor: Supervisor | None = None

    def start(self) -> None:
        """Bring the bot to `ready`. Raises Forfeit."""
        program, spec = self.bot.program, self._context.spec
        if program.problem:
            raise Forfeit(Ending.NO_START, program.problem)
        game = find_game(spec.game)
        if program.speaks not in ("referee", *game.bridges):
            means = f"the {program.kit} kit" if program.kit else f'speaks = "{program.speaks}"'
            raise Forfeit(Ending.NO_START, f"the game is {game.title}, which {means} cannot play")
        folder = built_folder(self._context, self.bot, self.log)
        self._scratch = Scratch(self._context.host.workspace, folder)
        self._cleanup.callback(self._scratch.remove)
        supervisor = Supervisor(self._context, self._scratch, self.log, self._cleanup)
        channel = supervisor.open_channel(program.transport)
        if program.source:
            supervisor.launch((program.source,), "python")
        else:
            supervisor.launch(
                program.command, None if program.speaks == "referee" else program.speaks
            )
        self._supervisor = supervisor
        supervisor.begin(self._limits.start_time)
        missing = "it had not said hello at REFEREE_ENDPOINT"
        try:
            self._expect(messages.Hello, Ending.NO_START)
            missing = "it was still not ready"
            channel.admit_no_more()
            options, clock = self.bot.options, self._context.clock
            channel.send(
                messages.Start(spec.game, self.color, self._time_ms, spec.seed, options, clock)
            )
            self._expect(messages.Ready, Ending.NO_START)
        except Late:
            reason = f"{missing} after {self._limits.start_time:g} s"
            raise self._overdue(Ending.NO_START, reason) from None
        supervisor.rest()
        supervisor.guard.check_footprint()
        self._start_ms = to_ms(supervisor.clock.charged)

    @property
    def usage(self) -> dict[str, float]:
        memory = self._supervisor.guard.peak_memory if self._supervisor else 0
        return {"start_ms": self._start_ms, "memory_mb": round(memory / MB, 1)}

    def ask(self, history: History, moves: list[MoveRecord]) -> MoveRecord:
        """The bot's legal move. Raises Forfeit."""
        supervisor, allowed = self._supervisor, self._limits.move_time
        assert supervisor
        self.log.begin(f"move {history.move_number}")
        turn = new_turn(history, self._time_ms)
        supervisor.begin(allowed, self._limits.grace, turn)
        self._turn_id, self._best_so_far = turn.id, None
        try:
            answer = self._expect(messages.Move, Ending.CRASH)
        except Late:
            if not self._best_so_far:
                used = seconds(supervisor.clock.charged, allowed)
                reason = f"{used} used, {seconds(allowed, allowed)} allowed"
                raise self._overdue(Ending.TIMEOUT, reason) from None
            answer = self._best_so_far
            self._cut_short.add(turn.id)
        supervisor.rest()
        move, clock = checked_move(history, turn, answer), supervisor.clock
        charged = min(clock.charged, clock.limit)
        return MoveRecord(move, self.color, to_ms(charged), to_ms(clock.wall), answer.info)

    def _is_answer(self, message: messages.FromBot) -> bool:
        """Not a provisional move, nor the late word on a turn that a provisional move settled."""
        if not isinstance(message, messages.Move):
            return True
        if message.id == self._turn_id and message.provisional:
            assert self._supervisor
            self._supervisor.check()  # so that it counts only if it came in time
            self._best_so_far = message
            return False
        return message.id not in self._cut_short

    def evidence(self) -> Evidence:
        trace = excerpt(self.log.current)
        if not self._supervisor:
            return Evidence(self.color, 0, 0, to_ms(self._limits.start_time), trace)
        clock = self._supervisor.clock
        return Evidence(
            self.color, to_ms(clock.charged), to_ms(clock.wall), to_ms(clock.allowed), trace
        )

    def say_goodbye(self, end: messages.End) -> None:
        """The result stands whatever the bot does now."""
        if self._supervisor:
            self.log.begin("end")
            with suppress(Late, Forfeit, ProtocolError, MachineError):
                self._supervisor.begin(_TIME_TO_EXIT, message=end)
                self._supervisor.await_exit()

    def _expect(self, kind: type[M], ending_on_exit: Ending) -> M:
        assert self._supervisor
        try:
            return expect(kind, partial(self._supervisor.receive, self._is_answer))
        except Exited as exited:
            self._supervisor.guard.check_scratch()  # a full folder may be what it died of
            self._scratch.check_disk(self._limits.scratch_mb, self.log.current)
            cause = cause_of_exit(exited.status, self.log.current)
            raise Forfeit(ending_on_exit, self._located(cause)) from None

    def _overdue(self, ending: Ending, reason: str) -> Forfeit:
        assert self._supervisor
        proof = self._supervisor.proof_of_lateness()
        if self.bot.program.source:
            self._supervisor.print_stack()
        return Forfeit(ending, self._located(reason), proof)

    def _located(self, reason: str) -> str:
        return f"{full_stop(reason)} {whereabouts(self.log.current)}".strip()


def expect(kind: type[M], receive: Callable[[], messages.FromBot]) -> M:
    try:
        message = receive()
    except ProtocolError as error:
        raise Forfeit(Ending.PROTOCOL, f"it {error}") from None
    if not isinstance(message, kind):
        sent, due = TYPE_NAMES[type(message)], TYPE_NAMES[kind]
        raise Forfeit(Ending.PROTOCOL, f'it sent "{sent}" when "{due}" was due')
    return message


def new_turn(history: History, time_ms: int | None) -> messages.Turn:
    """The id cannot be guessed, so a move sent before its turn is never taken for the answer."""
    state = history.game.to_wire(history.position)
    return messages.Turn(_TURN_IDS.getrandbits(30), history.legal, history.moves, time_ms, state)


def checked_move(history: History, turn: messages.Turn, answer: messages.Move) -> str:
    if answer.id != turn.id:
        reason = 'it sent a move whose "id" is not this turn\'s, or a move before its turn'
        raise Forfeit(Ending.PROTOCOL, reason)
    move = answer.move.strip().lower()
    if move in history.legal:
        return move
    if move == messages.RESIGN:
        raise Forfeit(Ending.RESIGNED)
    why = one_line(answer.note, 160) or history.game.explain_illegal(history.position, move)
    played = one_line(answer.move, 60) or "an empty string"
    legal = " ".join(history.legal)
    raise Forfeit(Ending.ILLEGAL_MOVE, f"{played}. {why} The legal moves were {legal}.")
