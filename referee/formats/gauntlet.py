"""For grading: every entry plays the same games against each benchmark bot, for no place."""

from collections.abc import Sequence

from referee.formats.base import Format, Placing
from referee.formats.lots import draw
from referee.formats.match import Fixture, FormatOptions, GameResult, Match


class Gauntlet(Format):
    stage = "grading"
    has_podium = is_public = False
    takes_late_entries = True
    verb = "grade"

    @staticmethod
    def seed_of(seed: int, fixture: Fixture) -> int:
        """Everyone sits the same test."""
        return draw(seed, fixture.group, fixture.number)

    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__()
        absent = {*rules.benchmarks, *rules.disqualified}
        self.tests = {
            entry: [_match(entry, benchmark, rules) for benchmark in rules.benchmarks]
            for entry in entries
            if entry not in absent
        }
        self._by_id = {match.id: match for tests in self.tests.values() for match in tests}
        # One pair comes first, so that an entry which cannot play is not tried over and over.
        self._on |= {tests[0].id: tests[0] for tests in self.tests.values()}
        self._games = 2 * rules.pairs
        for match in self._on.values():
            match.games_planned = 2

    def record(self, result: GameResult) -> None:
        match = self._on[result.fixture.match]
        match.add(result)
        entry = match.fixture(0).first
        first, *others = self.tests[entry]
        if match is first and len(match.results) == 2:
            if match.has_moved[0]:
                match.games_planned = self._games
                self._on |= {other.id: other for other in others}
            else:
                for other in others:
                    del self._by_id[other.id]
                self.tests[entry] = [first]
        if len(match.results) == match.games_planned:
            match.close()
            del self._on[match.id]

    def games_left(self) -> list[int]:
        return [sum(self._games - len(m.results) for m in self.matches() if not m.decided_by)]

    def placings(self) -> list[Placing]:
        """Those still being graded come first."""
        placings = []
        for entry, tests in self.tests.items():
            is_done, is_void = all(test.decided_by for test in tests), entry in tests[0].void
            status = "void" if is_void else "graded" if is_done else "being graded"
            placings.append(Placing(entry, None, status, is_done, is_void))
        return sorted(placings, key=lambda placing: (placing.is_out, placing.is_void))


def _match(entry: str, benchmark: str, rules: FormatOptions) -> Match:
    match = Match(f"{benchmark}/{entry}", "Grading", rules)
    match.entries = [entry, benchmark]
    return match
