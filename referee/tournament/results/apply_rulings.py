"""The instructor's rulings, and the field of entries that they leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from referee.entries import Entry
from referee.formats import Pairing

RulingKind = Literal["disqualify", "reinstate", "replace", "admit"]


@dataclass(frozen=True)
class Ruling:
    kind: RulingKind
    entry: str
    reason: str
    at: str
    replacement: Entry | None = None
    kept: tuple[Pairing, ...] = ()  # the Swiss rounds that stay as they were paired


def pairings_to_keep(kind: RulingKind, entry: str, begun: Sequence[Pairing]) -> tuple[Pairing, ...]:
    """Nobody else should have to play again for a disqualification.

    But a reinstated entry must have the rounds that it missed, and a new bot must not inherit the
    easy opponents that the old one's losses earned.
    """
    if kind == "reinstate":
        return tuple(takewhile(lambda pairing: any(entry in pair for pair in pairing), begun))
    return tuple(begun) if kind == "disqualify" else ()


class CurrentEntries:
    def __init__(self, entries: Sequence[Entry], rulings: Sequence[Ruling]) -> None:
        admitted = {ruling.entry for ruling in rulings if ruling.kind == "admit"}
        self.entries = {e.id: e for e in entries if not e.is_late or e.id in admitted}
        self.disqualified: set[str] = set()
        self._replaced: dict[str, list[tuple[int, Entry]]] = {}
        for number, ruling in enumerate(rulings):
            if ruling.entry not in self.entries:  # it was taken out before the first run
                continue
            if ruling.replacement:
                earlier = self._replaced.setdefault(ruling.entry, [])
                earlier.append((number, self.entries[ruling.entry]))
                self.entries[ruling.entry] = earlier[-1][1].with_bot_of(ruling.replacement)
            elif ruling.kind == "disqualify":
                self.disqualified.add(ruling.entry)
            elif ruling.kind == "reinstate":
                self.disqualified.discard(ruling.entry)

    def playing(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.id not in self.disqualified]

    def as_of(self, entry_id: str, rulings: int) -> Entry:
        """The entry as it was when this many rulings had been made."""
        earlier = (old for number, old in self._replaced.get(entry_id, ()) if number >= rulings)
        return next(earlier, self.entries[entry_id])

    def still_plays(self, entry_id: str, rulings: int) -> bool:
        """Whether the bot that played for this entry then is the one that plays for it now."""
        if entry_id in self._replaced:
            is_same = self.as_of(entry_id, rulings).plays_like(self.entries[entry_id])
            return is_same and entry_id not in self.disqualified
        return entry_id not in self.disqualified
