"""Bots whose processes are kept, frozen, for their next game."""

from contextlib import ExitStack

from referee.arena.seat import Seat
from referee.arena.spec import BotSpec
from referee.arena.supervisor import GameContext
from referee.arena.verdicts import Forfeit

_MOST_KEPT = 6


class KeptSeats:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Seat, ExitStack]] = {}  # by entry; the longest idle first

    def keep(self, seat: Seat, cleanup: ExitStack) -> None:
        self._end(seat.bot.id)
        self._kept[seat.bot.id] = seat, cleanup
        if len(self._kept) > _MOST_KEPT:
            self._end(next(iter(self._kept)))

    def restart(
        self, context: GameContext, bot: BotSpec, color: str, cleanup: ExitStack
    ) -> Seat | None:
        """Ready for this game. A process that fails to get there is ended, and is not blamed."""
        if bot.id not in self._kept:
            return None
        seat, its_cleanup = self._kept.pop(bot.id)
        with its_cleanup:
            if seat.bot != bot:
                return None
            try:
                seat.start_again(context, color)
            except Forfeit:
                return None
            cleanup.enter_context(its_cleanup.pop_all())
        return seat

    def close(self) -> None:
        while self._kept:
            self._end(next(iter(self._kept)))

    def _end(self, entry: str) -> None:
        if entry in self._kept:
            self._kept.pop(entry)[1].close()
