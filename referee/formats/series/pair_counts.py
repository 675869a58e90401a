"""What a match says of its first entry's strength, pair by pair in the order of drawing.

Short games finish first, and a lost game is often short, so any other order would be biased.
"""

from referee.formats.match import Match
from referee.formats.series.elo import Elo, elo_difference


class PairCounts:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._seen: set[tuple[int, int]] = set()
        self.pairs = [0] * 5  # in which the first entry took 0, ½, 1, 1½ and 2 points
        self.alike = 0  # of those, the pairs whose two games had the same moves
        self.forfeited = 0  # pairs with a forfeit, which is a loss like any other
        # These are set aside. A game that both lost says nothing of which is the stronger.
        self.repeated = self.lost_by_both = 0

    @property
    def counted(self) -> int:
        return sum(self.pairs)

    @property
    def judged(self) -> int:
        return self.counted + self.lost_by_both + self.repeated

    @property
    def elo(self) -> Elo | None:
        return elo_difference(self.pairs) if self.counted else None

    def take_next_pair(self) -> bool:
        """Whether both its games are in."""
        results, number = self._match.results, 2 * self.judged
        if number not in results or number + 1 not in results:
            return False
        first, second = results[number], results[number + 1]
        games = {(0, first.moves_hash), (1, second.moves_hash)}
        self.forfeited += first.is_forfeit or second.is_forfeit
        if not (any(first.points) and any(second.points)):
            self.lost_by_both += 1
        elif games & self._seen:
            self.repeated += 1
        else:
            self._seen |= games
            halves = round(2 * (first.points[0] + second.points[1]))
            self.pairs[halves] += 1
            self.alike += halves == 2 and first.moves_hash == second.moves_hash
        return True
