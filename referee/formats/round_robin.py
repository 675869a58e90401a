"""Every entry plays every other."""

from collections.abc import Sequence

from referee.formats.base import Criteria, Rule
from referee.formats.league import League, circle_rounds
from referee.formats.match import FormatOptions, Match

MAX_ENTRIES = 500


class RoundRobin(League):
    takes_late_entries = True

    group = "round-robin"

    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__(entries, rules)
        # In rounds, so that the table is fair to read at any moment. No round waits for another.
        schedule = circle_rounds(len(entries) + len(entries) % 2)
        self._rounds = len(schedule)
        present = {row.seed: entry for entry, row in self.rows.items()}
        for number, pairs in enumerate(schedule, 1):
            for ours, theirs in pairs:
                if ours in present and theirs in present:
                    self._pair(present[ours], present[theirs], number)

    @property
    def stage(self) -> str:
        match = next(iter(self._on.values()), None)
        is_paired = len(self.rows) > 1
        return f"{match.round.lower()} of {self._rounds}" if match and is_paired else "round robin"

    def between(self, entry: str, other: str) -> Match | None:
        return self._by_id.get(self._match_id(entry, other))

    def games_left(self) -> list[int]:
        return [self._games_on]

    def _tie_breaks(self, entry: str) -> Criteria:
        row = self.rows[entry]
        if self._rules.full_score or self._rules.is_zero_sum:
            return ((Rule.TIE_BREAK, row.score),)
        taken = (
            match.points_of(entry) * self.rows[other].points for other, match in row.met.items()
        )
        return ((Rule.TIE_BREAK, sum(taken)),)  # Sonneborn-Berger
