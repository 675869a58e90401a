"""Plays one game: a GameSpec goes in, and a GameRecord comes out."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Self

import zmq

from referee.arena.adjudication import adjudicate
from referee.arena.bank import bank_ms_of
from referee.arena.guests import AttachedBot, Guest, Keyboard, TakeBack, as_shown
from referee.arena.hosts import open_host
from referee.arena.hosts.base import BotProcess
from referee.arena.kept_seats import KeptSeats
from referee.arena.own_code import as_judged
from referee.arena.record import BOTH, Ending, GameRecord, MoveRecord
from referee.arena.remote_link import RemoteLink
from referee.arena.remote_seat import RemoteSeat
from referee.arena.seat import Seat
from referee.arena.second_look import require_sound
from referee.arena.spec import BotSpec, GameSpec
from referee.arena.supervisor import GameContext
from referee.arena.verdicts import Forfeit, finished_sentence, result_of, ruled_outcome
from referee.errors import MachineError
from referee.games import CHANCE, History, find_game
from referee.games.catalogue import faults_of
from referee.games.luck import Dice, new_secret
from referee.protocol.messages import End

_Guests = tuple[Keyboard | None, RemoteLink | None]


class Spectator:
    """Is told how a game goes. Any method may raise, to abandon the game."""

    def begin(self, spec: GameSpec) -> None:
        """No bot has been started yet."""

    def before_move(self, history: History, moves: list[MoveRecord]) -> None:
        """Both bots are frozen and no clock runs. Also called for the final position."""

    def on_idle(self) -> None:
        """A bot is starting or thinking, so be quick."""

    def end(self, record: GameRecord) -> None:
        """The bots are gone."""


class Arena:
    """Plays games one after another. It holds what is slow to set up for each."""

    def __init__(self) -> None:
        self._host = open_host()
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._frozen: set[BotProcess] = set()
        self._kept = KeptSeats()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._kept.close()
        finally:
            self._context.destroy(linger=0)
            self._host.close()

    def play_game(
        self,
        spec: GameSpec,
        spectator: Spectator | None = None,
        keyboard: Keyboard | None = None,
        link: RemoteLink | None = None,
    ) -> GameRecord:
        """Raises MachineError if the game could not be played, through no fault of a bot."""
        spectator = spectator or Spectator()
        if not self._host.workspace.is_dir():  # an idle ladder's is old enough to be cleaned away
            self._kept.close()
            self._host.close()
            self._host = open_host()
        spectator.begin(spec)

        def play_unseen(trial: GameSpec) -> GameRecord:
            return self._play(trial, Spectator(), spectator.on_idle, (None, None))

        try:
            first, second = (as_judged(b, spec, play_unseen, spectator.on_idle) for b in spec.bots)
            spec = replace(spec, bots=(first, second))
            record = self._play(spec, spectator, spectator.on_idle, (keyboard, link))
        except (OSError, zmq.ZMQError) as error:
            raise MachineError(f"The machine could not run a game: {error}") from error
        spectator.end(record)
        return record

    @contextmanager
    def seat(self, spec: GameSpec, color: str, on_idle: Callable[[], None]) -> Iterator[Seat]:
        """One bot, ready, for a game that is kept elsewhere. It may raise Forfeit."""
        context = GameContext(spec, self._host, self._context, on_idle, self._frozen)
        with ExitStack() as cleanup:
            seat = Seat(
                context, spec.bots[find_game(spec.game).colors.index(color)], color, cleanup
            )
            seat.start()
            yield seat

    def _play(
        self, spec: GameSpec, spectator: Spectator, on_idle: Callable[[], None], guests: _Guests
    ) -> GameRecord:
        context = GameContext(spec, self._host, self._context, on_idle, self._frozen)
        with ExitStack() as cleanup:
            return _Game(context, spectator, guests, self._kept, cleanup).play()


class _Game:
    def __init__(
        self,
        context: GameContext,
        spectator: Spectator,
        guests: _Guests,
        kept: KeptSeats,
        cleanup: ExitStack,
    ) -> None:
        self._spec = spec = context.spec
        self._game_context = context
        self._keyboard, self._link = guests
        self._kept = kept
        self._spectator = spectator
        self._history = spec.history()
        self._luck = spec.luck or new_secret()
        self._dice = Dice(self._luck, self._spec.events)
        seated = zip(self._colors, spec.bots, strict=True)
        self._person = next((c for c, bot in seated if bot.program.guest == "human"), None)
        self._opening = self._history.as_opening()
        self._moves: list[MoveRecord] = []
        self._forfeits: dict[str, Forfeit] = {}
        self._move_number: int | None = None
        self._exits = {color: cleanup.enter_context(ExitStack()) for color in self._colors}
        self._seats = {
            color: self._new_seat(bot, color)
            for color, bot in zip(self._colors, spec.bots, strict=True)
        }

    @property
    def _colors(self) -> tuple[str, str]:
        return self._history.game.colors

    def play(self) -> GameRecord:
        for color in self._seats:  # one at a time, since they share a core
            self._start(color)
        self._play_moves()
        crashed = [c for c, forfeit in self._forfeits.items() if forfeit.ending is Ending.CRASH]
        with faults_of(self._history.game.name):
            traces = [self._seats[color].log.current for color in crashed]
            require_sound(self._history, traces, self._game_context.on_idle)
        record = self._record()
        for color, seat in self._seats.items():
            end, is_at_fault = End(record.winner, record.ending.value), color in self._forfeits
            if isinstance(seat, RemoteSeat):
                seat.tell_result(record)
            elif isinstance(seat, Seat) and seat.can_play_again and not is_at_fault:
                seat.tell_result(end)
                self._kept.keep(seat, self._exits[color].pop_all())
            elif not is_at_fault or record.ending in _STILL_LISTENING:
                seat.say_goodbye(end)
            self._exits[color].close()
            if log := seat.log.text:
                record.logs[color] = log
        return record

    def _new_seat(self, bot: BotSpec, color: str) -> Seat | Guest | RemoteSeat:
        if not bot.program.guest:
            return Seat(self._game_context, bot, color, self._exits[color])
        if bot.program.guest == "remote":
            assert self._link
            return RemoteSeat(self._game_context, bot, color, self._link)
        if bot.program.guest == "nobody":
            return Guest(self._game_context, bot, color, None)
        assert self._keyboard
        if bot.program.guest == "attach":
            return AttachedBot(self._game_context, bot, color, self._keyboard, self._exits[color])
        return Guest(self._game_context, bot, color, self._keyboard)

    def _start(self, color: str) -> None:
        bot, exits = self._seats[color].bot, self._exits[color]
        if kept := self._kept.restart(self._game_context, bot, color, exits):
            self._seats[color] = kept
            return
        try:
            self._seats[color].start()
        except Forfeit as forfeit:
            self._move_number = None
            self._note_forfeit(color, forfeit)

    def _play_moves(self) -> None:
        while not self._forfeits:
            history = self._history
            for passer, forced, _ in history.log[len(self._opening) + len(self._moves) :]:
                bank_ms = bank_ms_of(passer, self._moves, self._spec.limits_of(passer))
                self._moves.append(
                    MoveRecord(forced, passer, 0.0, 0.0, {}, bank_ms, is_forced=True)
                )
            if history.is_chance:
                self._make(MoveRecord(self._next_event(), CHANCE, 0.0, 0.0, {}))
                continue
            self._spectator.before_move(*as_shown(history, self._moves, self._person))
            if history.is_over or adjudicate(history.game, self._moves, self._spec.limits):
                return
            self._move_number = history.move_number
            try:
                move = self._seats[history.color].ask(history, self._moves)
            except Forfeit as forfeit:
                self._note_forfeit(history.color, forfeit)
            except TakeBack:
                self._take_back(history.color)
            else:
                self._make(move)

    def _next_event(self) -> str:
        if self._keyboard and any(bot.program.guest == "host" for bot in self._spec.bots):
            return self._keyboard.choose(self._history, self._moves, {})  # the host has the dice
        return self._dice.next_event(self._history)

    def _make(self, move: MoveRecord) -> None:
        """A game that is played again goes the same way, so no bot gains by having it stopped."""
        earlier = self._spec.earlier_moves
        if len(self._moves) < len(earlier) and move.move != earlier[len(self._moves)].move:
            self._moves[:] = earlier
            self._start_afresh()
        else:
            self._moves.append(move)
            self._history.push(move.move)

    def _take_back(self, color: str) -> None:
        while (undone := self._moves.pop()).color != color or undone.is_forced:
            pass
        self._start_afresh()

    def _start_afresh(self) -> None:
        """From the moves as they now stand, since a bot may remember the game otherwise."""
        self._history, self._dice = self._spec.history(), Dice(self._luck, self._spec.events)
        for move in (move for move in self._moves if not move.is_forced):
            if self._history.is_chance:
                self._dice.next_event(self._history)
            self._history.push(move.move)
        for other, seat in self._seats.items():
            if isinstance(seat, Seat):
                self._exits[other].close()
                self._seats[other] = self._new_seat(seat.bot, other)
                self._start(other)

    def _note_forfeit(self, color: str, forfeit: Forfeit) -> None:
        self._forfeits[color] = forfeit
        if forfeit.ending not in _STILL_LISTENING:
            self._exits[color].close()  # it may be running wild

    def _record(self) -> GameRecord:
        forfeits, seats = self._forfeits, self._seats
        fault = BOTH if len(forfeits) == 2 else next(iter(forfeits), None)
        endings = {forfeit.ending for forfeit in forfeits.values()} or {Ending.FINISHED}
        ending = endings.pop() if len(endings) == 1 else Ending.NO_START
        ruled = ruled_outcome(self._history, self._moves, ending, self._spec.limits)
        result = result_of(self._history, fault, ruled)
        names = {color: seat.bot.name for color, seat in seats.items()}
        sentences = [
            forfeits[color].sentence(names[color], self._move_number) for color in forfeits
        ]
        if ruled or not forfeits:
            sentences.append(finished_sentence(result, names))
        return GameRecord(
            game=self._spec.game,
            seed=self._spec.seed,
            players={color: seat.bot.id for color, seat in seats.items()},
            opening=self._opening,
            moves=tuple(self._moves),
            winner=result.winner,
            points=result.points,
            score=result.score,
            ending=ending,
            fault=fault,
            detail=" ".join(sentences),
            reason=result.reason,
            illegal_move="".join(forfeit.move for forfeit in forfeits.values()),
            start=self._spec.start,
            remote=next((c for c, seat in seats.items() if isinstance(seat, RemoteSeat)), None),
            clock=self._game_context.clock,
            usage={color: seat.usage for color, seat in seats.items()},
            evidence=tuple(
                replace(seats[color].evidence(), readings=forfeit.readings)
                for color, forfeit in forfeits.items()
            ),
        )


_STILL_LISTENING = (Ending.RESIGNED, Ending.ILLEGAL_MOVE)
