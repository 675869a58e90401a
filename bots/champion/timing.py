"""How long to think. A move's own time is all used. A bank goes where it changes the most."""

from collections.abc import Callable

TIME_TO_STOP = 0.012  # for the search to notice, and for the move to be sent
_SOLVED_AT_ONCE = 18  # empty squares, so no bank need be kept for those
_BIGGEST_SHARE = 1 / 3
_MOST_SHARES_A_MOVE = 3
# A search takes about as long as all before it. So the next is begun only within this much of the
# planned time: the first figure without doubt, and the second in the greatest doubt.
_WHEN_SURE, _IN_DOUBT = 0.45, 2.0


def _need(empties: int) -> int:
    """More time seldom improves an early move, and often one whose search can just see the end."""
    return 64 - empties


def _share(empties: int) -> float:
    later = sum(map(_need, range(empties - 2, _SOLVED_AT_ONCE, -2)))
    return min(_need(empties) / (_need(empties) + later), _BIGGEST_SHARE)


class Budget:
    def __init__(self, own_time_left: Callable[[], float], bank: float, empties: int) -> None:
        """`own_time_left` is the move's own, and goes below zero as the bank is drawn on."""
        self._own_time_left, self._own_time = own_time_left, own_time_left()
        self._share = bank * _share(empties)
        self._most_from_bank = min(_MOST_SHARES_A_MOVE * self._share, bank / 2)

    def time_left(self) -> float:
        return self._own_time_left() + self._most_from_bank - TIME_TO_STOP

    def is_enough(self, doubt: float) -> bool:
        spent, planned = self._own_time - self._own_time_left(), self._own_time + self._share
        patience = _WHEN_SURE + doubt * (_IN_DOUBT - _WHEN_SURE)
        return spent > max(self._own_time, patience * planned)
