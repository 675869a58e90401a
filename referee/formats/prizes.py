"""Who earns which prize."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from referee.formats.base import Placing


class Share(NamedTuple):
    first: int  # the best prize that it has a part in, counted from 0
    pool: Sequence[float]
    among: int

    @property
    def points(self) -> float:
        return sum(self.pool) / self.among


def award(
    placings: Sequence[Placing], prizes: Sequence[float], eligible: Collection[str]
) -> dict[str, Share]:
    """Prizes pass down to the best eligible entries. Those who share a place share its prizes."""
    shares: dict[str, Share] = {}
    contenders = [p for p in placings if p.place and p.entry in eligible and not p.is_void]
    for _, sharing in groupby(contenders, key=lambda placing: placing.place):
        entries, first = [placing.entry for placing in sharing], len(shares)
        pool = prizes[first : first + len(entries)]
        shares |= dict.fromkeys(entries, Share(first, pool, len(entries)))
    return shares
