"""A few rounds, in each of which entries with like points meet. None meet twice."""

from collections.abc import Sequence

from referee.formats.base import Criteria, Rule
from referee.formats.league import League, circle_rounds
from referee.formats.match import Decider, FormatOptions, GameResult, Match, Pairing
from referee.formats.pairing import Pair, further_rounds

MAX_ROUNDS = 30
_LEAST_REACH = 66


class Swiss(League):
    group = "swiss"

    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__(entries, rules)
        self.rounds: list[list[Match]] = []
        self._pairings: list[Pairing] = []
        self._entries = entries
        self._seeds = {entry: seed for seed, entry in enumerate(entries)}
        self._bye = len(entries)
        self._seats = [row.seed for row in self.rows.values()] + [self._bye] * (len(self.rows) % 2)
        self._met: set[Pair] = set()
        self._reserve: list[list[Pair]] | None = None
        wanted = rules.rounds or (len(entries) - 1).bit_length() + 2
        self.length = (
            max(min(wanted, len(self._seats) - 1), len(rules.kept)) if len(self.rows) > 1 else 0
        )
        self._open_rounds()

    @property
    def stage(self) -> str:
        return f"round {len(self.rounds)} of {self.length}" if self.rounds else "Swiss"

    def record(self, result: GameResult) -> None:
        super().record(result)
        self._open_rounds()

    def games_left(self) -> list[int]:
        a_round = len(self.rows) // 2 * 2 * self._rules.pairs
        return [self._games_on, *[a_round] * (self.length - len(self.rounds))]

    def pairings(self) -> tuple[Pairing, ...]:
        has_begun = self.rounds and any(match.results for match in self.rounds[-1])
        begun = tuple(self._pairings if has_begun else self._pairings[:-1])
        return max(begun, self._rules.kept, key=len)

    @property
    def brightwell_factor(self) -> int:
        return round(self._rules.full_score / max(self.length, 1))

    def _tie_breaks(self, entry: str) -> Criteria:
        """An unplayed match counts as drawn on the board, against an equal."""
        row, rules = self.rows[entry], self._rules
        buchholz = sum(self.rows[other].points for other in row.met) + row.unplayed * row.points
        score = row.score + row.unplayed * rules.pairs * rules.full_score
        if rules.tie_break == "buchholz" or not rules.full_score:
            return (Rule.TIE_BREAK, buchholz), (Rule.SCORE, score)
        return ((Rule.TIE_BREAK, score + self.brightwell_factor * buchholz),)

    def _open_rounds(self) -> None:
        kept = self._rules.kept
        while not self._on and (number := len(self.rounds)) < self.length:
            if pairing := kept[number] if number < len(kept) else self._next_pairing():
                self._pairings.append(pairing)
                self.rounds.append([self._open(*pair, number + 1) for pair in pairing])
            else:  # rulings have left too few who have not met
                self.length = number

    def _open(self, first: str, second: str | None, number: int) -> Match:
        seeds = sorted(self._seeds[entry] if entry else self._bye for entry in (first, second))
        self._met.add((seeds[0], seeds[1]))
        if first in self.rows and second in self.rows:
            return self._pair(first, second, number)
        match = Match(f"{self.group}/{seeds[0] + 1}-free-{number}", f"Round {number}", self._rules)
        match.entries = [entry if entry in self.rows else None for entry in (first, second)]
        match.concede(Decider.WALKOVER if second else Decider.BYE)
        if match.winner:
            self.rows[match.winner].points += match.games_planned
            self.rows[match.winner].unplayed += 1
        self._by_id[match.id] = match
        return match

    def _next_pairing(self) -> Pairing:
        # The bye is far below everyone, so that it goes to the lowest entry that has had none.
        points = {row.seed: row.points for row in self.rows.values()}
        points |= {self._bye: -2.0 * self._rules.pairs * self.length} if len(points) % 2 else {}
        reach = max(_LEAST_REACH, 4 * self.length)
        pairs = self._rules.pair(points, self._met, reach, self._rules.seed)
        if pairs and self.length > len(self._seats) // 2:
            pairs = self._without_dead_end(pairs)
        by_table = sorted(pairs or (), key=lambda pair: -min(points[pair[0]], points[pair[1]]))
        return tuple(
            (self._entries[ours], None if theirs == self._bye else self._entries[theirs])
            for ours, theirs in by_table
        )

    def _without_dead_end(self, best: list[Pair]) -> list[Pair]:
        """With over half as many rounds as entries, the best pairs may leave none for later."""
        seats, seed, later = self._seats, self._rules.seed, self.length - len(self.rounds) - 1
        if self._reserve is None and self._met:
            self._reserve = further_rounds(seats, self._met, later + 1, seed)
        elif self._reserve is None:
            self._reserve = [
                [(seats[min(pair)], seats[max(pair)]) for pair in pairs]
                for pairs in circle_rounds(len(seats))
            ]
        rest = further_rounds(seats, self._met.union(best), later, seed)
        if rest is None and self._reserve:
            best, *rest = self._reserve
        self._reserve = rest
        return best
