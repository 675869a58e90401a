"""The guest plays each game too, with the host's moves as a person's. So its bot, keyboard and
window work as in any game. The host's record is the one that counts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from referee.arena import BotSpec, GameRecord, GameSpec, MoveRecord, Program
from referee.arena.game import Arena, Spectator
from referee.arena.guests import Keyboard
from referee.arena.verdicts import WHAT_IT_DID, finished_sentence, result_of
from referee.entries.game_files import named_game
from referee.errors import InputError, MachineError
from referee.games import AnyGame, History
from referee.protocol import messages
from referee.protocol.invitation import Invitation
from referee.remote.blind import play_blind, seen_in
from referee.remote.host_link import FromHost, HostLink
from referee.reporter import Reporter
from referee.text import one_line
from referee.tournament.config.plan import Overrides
from referee.tournament.config.settings_file import read_rules
from referee.tournament.hint import hint
from referee.tournament.series.plan import SeriesOptions, plan_friendly
from referee.tournament.workbench import Workbench, open_practice

Seating = Callable[[AnyGame, int], AbstractContextManager[tuple[Keyboard, Spectator]]]


class Ended(NamedTuple):
    history: History
    names: dict[str, str]  # by colour
    color: str
    verdict: str
    own_fault: str  # this machine's account, if its bot failed


class _Over(Exception):
    """The host has ended the game, or begun it again."""


def join(
    text: str, bot: str, rules: Path | None, seating: Seating, reporter: Reporter
) -> Iterator[Ended]:
    """`seating` gives what shows the games, once the host has said which and how many."""
    invitation = Invitation.read(text)
    with ExitStack() as cleanup:
        link = cleanup.enter_context(closing(HostLink(invitation, bot == "human", reporter.tell)))
        with reporter.waiting("Waiting for the host"):
            start = _next_start(link, None)
        if rules:
            read_rules(rules)  # which may be where this machine learns of the game
        game = str(named_game(one_line(start.game)).game_id)
        plan = plan_friendly([bot], SeriesOptions(), Overrides(rules=rules, game=game))
        (entry,) = plan.entries
        if entry.program.guest not in ("", "human"):
            raise InputError(f"{bot} cannot join. Name a bot, or human.")
        bench, _ = cleanup.enter_context(open_practice(plan, 1, reporter))
        keyboard, spectator = cleanup.enter_context(seating(bench.game, start.games_left))
        keyboard.may_undo, keyboard.hint = False, hint
        arena = cleanup.enter_context(Arena())
        while True:
            spec = _spec(bench, bench.bot(entry), start)
            if bench.game.is_hidden:
                last, own_fault = play_blind(link, start, arena, spec, keyboard, spectator)
            else:
                last, own_fault = _Mirror(link, start, keyboard, spectator).play(arena, spec)
            if last.type == "end":
                link.send(messages.Ready())
                yield _ended(bench.game, spec, start, last, own_fault)
                if start.games_left <= 1:
                    return
            start = _next_start(link, last)


def _ended(game: AnyGame, spec: GameSpec, start: FromHost, end: FromHost, own_fault: str) -> Ended:
    names = {color: bot.name for color, bot in zip(game.colors, spec.bots, strict=True)}
    history = seen_in(end, game) if game.is_hidden else _history(game, start, end)
    return Ended(history, names, start.color, _verdict(end, history, names), own_fault)


def _next_start(link: HostLink, message: FromHost | None) -> FromHost:
    while not (message and message.type == "start"):
        message = link.receive()
    return message


def _spec(bench: Workbench, bot: BotSpec, start: FromHost) -> GameSpec:
    host = BotSpec("host", one_line(start.opponent, 60), Path(), Program(guest="host"))
    host = replace(host, name="The host" if host.name == "human" else host.name)
    move_time, bank = start.time_ms / 1000, start.bank_ms / 1000
    limits = replace(
        bench.settings.limits, move_time=move_time, bank=bank, carry_over=start.carry_over
    )
    history = _history(bench.game, start, start)
    if start.color not in bench.game.colors:
        raise MachineError("The host named a colour that the game does not have.")
    seats = (bot, host) if start.color == bench.game.colors[0] else (host, bot)
    spec = bench.spec(*seats, history.moves, limits, start.start)
    return replace(spec, bots=seats, opening=history.as_opening(), seed=start.seed)


def _history(game: AnyGame, start: FromHost, message: FromHost) -> History:
    try:
        if start.start and game.read_position(start.start) is None:
            raise ValueError
        return History(game, message.moves, start.start)
    except ValueError:
        raise MachineError("The host sent a game that breaks the rules.") from None


class _Mirror(Spectator):
    """To the arena it is the keyboard, and the spectator. It passes both on."""

    may_undo = False

    def __init__(
        self, link: HostLink, start: FromHost, keyboard: Keyboard, spectator: Spectator
    ) -> None:
        self._link, self._start, self._keyboard, self._spectator = link, start, keyboard, spectator
        self.announce, self.hint = keyboard.announce, keyboard.hint
        self.latest: FromHost | None = None

    def play(self, arena: Arena, spec: GameSpec) -> tuple[FromHost, str]:
        """Until the host ends or restarts the game. Returns that, and any fault of the bot."""
        own_fault = ""
        with suppress(_Over):
            record = arena.play_game(spec, self, self)
            own_fault = record.detail if record.at_fault(self._start.color) else ""
            while self._hear().type == "turn":  # its bot is out of the game
                self._answer(messages.RESIGN, {})
        assert self.latest
        return self.latest, own_fault

    def before_move(self, history: History, moves: list[MoveRecord]) -> None:
        self._spectator.before_move(history, moves)
        self._catch_up(history, moves)

    def _catch_up(self, history: History, moves: list[MoveRecord]) -> None:
        if self.latest is None:
            self._hear()
        elif self.latest.type == "turn" and len(history.moves) > len(self.latest.moves):
            own = next(move for move in reversed(moves) if not move.is_forced)
            self._answer(own.move, own.info)
            self._hear()
        assert self.latest
        is_behind = len(history.moves) < len(self.latest.moves)
        if self.latest.type == "start" or (
            self.latest.type == "end" and not (is_behind or history.is_over)
        ):
            raise _Over

    def choose(self, history: History, moves: list[MoveRecord], names: Mapping[str, str]) -> str:
        if history.color == self._start.color:
            return self._keyboard.choose(history, moves, names)
        if history.is_chance:
            self._catch_up(history, moves)
        assert self.latest
        move = "".join(self.latest.moves[len(history.moves) :][:1])
        if not history.allows(move):
            raise MachineError("The host sent a game that breaks the rules.")
        return move

    def begin(self, spec: GameSpec) -> None:
        self._spectator.begin(spec)

    def on_idle(self) -> None:
        self._spectator.on_idle()

    def end(self, record: GameRecord) -> None:
        self._spectator.end(record)

    def _answer(self, move: str, info: messages.Info) -> None:
        assert self.latest
        self._link.send(messages.Move(self.latest.id, move, info))
        self.latest = self.latest.model_copy(update={"id": -1})

    def _hear(self) -> FromHost:
        """The host's next turn or its end, unless one is still unanswered."""
        if self.latest and (self.latest.type != "turn" or self.latest.id != -1):
            return self.latest
        if self.latest is None:
            self._link.send(messages.Ready())
        while (message := self._link.receive(self._spectator.on_idle)) == self._start:
            self._link.send(messages.Ready())
        self.latest = message
        return message


def _verdict(end: FromHost, history: History, names: Mapping[str, str]) -> str:
    winner, culprit = names.get(end.winner or ""), names.get(end.fault or "")
    won = f" {winner} won." if winner else ""
    if culprit and end.ending in WHAT_IT_DID:
        return f"{culprit} {WHAT_IT_DID[end.ending]}.{won}"
    if history.is_over:
        return finished_sentence(result_of(history, None), names)
    return f"The host ended the game.{won}"
