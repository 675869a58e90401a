"""Keeps Python's full garbage collections, which can outlast any margin, from the end of a move."""

import gc

_LAST_STRETCH = 0.5  # seconds; any longer, and the garbage could weigh on the memory limit
_PUT_OFF = 1 << 30  # a bit in the threshold, so that one which the bot chose is kept


def time_collections(left: float, limit: float) -> None:
    """One that was put off comes early in the next move, where the bot can allow for it."""
    young, middle, full = gc.get_threshold()
    is_late_in_move = left < min(_LAST_STRETCH, 0.9 * limit)
    if is_late_in_move != bool(full & _PUT_OFF):
        gc.set_threshold(young, middle, full ^ _PUT_OFF)
