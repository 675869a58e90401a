"""A bot's bank of time. It follows from the moves, so it is right after an undo or a restart."""

from collections.abc import Sequence

from referee.arena.record import MoveRecord, to_ms
from referee.arena.spec import Limits


def bank_ms_of(color: str, moves: Sequence[MoveRecord], limits: Limits) -> float:
    for move in reversed(moves):
        if move.color == color:
            return move.bank_ms
    return to_ms(limits.bank)


def bank_ms_after(bank_ms: float, used_ms: float, limits: Limits) -> float:
    """A move that needed the grace empties the bank, and leaves no debt."""
    spare_ms = 1000 * limits.move_time - used_ms
    return round(max(bank_ms + (spare_ms if limits.carry_over else min(spare_ms, 0)), 0), 3)
