"""Where each game of a contest begins."""

from dataclasses import dataclass

from referee.formats import Fixture
from referee.formats.lots import nth_distinct
from referee.games.openings import Setup


@dataclass(frozen=True)
class Openings:
    """A match's first pair starts from the initial position, and each later one from the book."""

    book: tuple[Setup, ...] = ()
    drawn: tuple[Setup, ...] = ()  # for the pairs of a series in turn, in place of that rule

    @property
    def may_join(self) -> bool:
        """Whether a bot may be put into the middle of a game. If not, there is no book."""
        return bool(self.book)

    @property
    def has_starts(self) -> bool:
        """Whether any game may begin at a set position."""
        return any(setup.start for setup in self.drawn or self.book)

    @property
    def first(self) -> Setup:
        return self.drawn[0] if self.drawn else Setup()

    def of(self, fixture: Fixture, seed: int) -> Setup:
        pair = fixture.number // 2
        if self.drawn:
            return self.drawn[pair % len(self.drawn)]
        if pair == 0 or not self.book:
            return Setup()
        return self.book[nth_distinct(len(self.book), pair - 1, seed, fixture.group, "opening")]
