"""Who earns which prize."""

from collections.abc import Collection, Sequence
from itertools import groupby

from referee.formats.base import Placing


def award(
    placings: Sequence[Placing], prizes: Sequence[float], eligible: Collection[str]
) -> dict[str, float]:
    """Prizes pass down to the best eligible entries. Those who share a place share its prizes."""
    awards: dict[str, float] = {}
    contenders = [p for p in placings if p.place and p.entry in eligible and not p.is_void]
    for _, sharing in groupby(contenders, key=lambda placing: placing.place):
        entries = [placing.entry for placing in sharing]
        pool = sum(prizes[len(awards) : len(awards) + len(entries)])
        awards |= dict.fromkeys(entries, pool / len(entries))
    return awards
