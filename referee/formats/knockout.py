"""Single elimination, with byes for the top seeds and a match for third place."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from referee.formats.base import Criteria, Format, Placing, Rule
from referee.formats.match import Decider, FormatOptions, GameResult, Match, Trial

_ROUND_IDS = {1: "final", 2: "semi-final", 4: "quarter-final"}
_ROUND_NAMES = {1: "final", 2: "semi-final", 4: "quarter-final"}


def round_name(matches: int) -> str:
    return _ROUND_NAMES.get(matches, f"round of {2 * matches}")


def seed_order(size: int) -> list[int]:
    """The seeds, from 0, down a bracket in which the better two seeds are, the later they meet."""
    order = [0]
    while len(order) < size:
        last = 2 * len(order) - 1
        order = [seed for better in order for seed in (better, last - better)]
    return order


def draw_up(
    matches: list[Match], entries: Sequence[str], rules: FormatOptions
) -> list[tuple[Match, Decider]]:
    """Fill the first round. Returns each match, with what it is if only one entry is there.

    Byes come last, so that the matches they lead to queue behind the first round.
    """
    line_up = [entries[n] if n < len(entries) else None for n in seed_order(2 * len(matches))]
    drawn = []
    for match, *pair in zip(matches, line_up[::2], line_up[1::2], strict=True):
        match.entries = [None if entry in rules.disqualified else entry for entry in pair]
        drawn.append((match, Decider.BYE if None in pair else Decider.WALKOVER))
    return sorted(drawn, key=lambda item: not item[0].is_on)


class Elimination(Format):
    """Every match is played to a winner, who goes on."""

    def record(self, result: GameResult) -> None:
        match = self._on[result.fixture.match]
        match.add(result)
        match.decide()
        if match.decided_by:
            del self._on[match.id]
            self._pass_on(match)

    @abstractmethod
    def _pass_on(self, match: Match) -> None: ...


class Knockout(Elimination):
    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        """The entries come in seed order. A disqualified one leaves its place in the draw empty."""
        super().__init__()
        self._seeds = {e: seed for seed, e in enumerate(entries) if e not in rules.disqualified}
        size = 1 << (len(entries) - 1).bit_length()
        self.rounds = [_round(size >> level, rules) for level in range(1, size.bit_length())]
        self.third_place = Match("third-place", "Third place", rules) if size >= 4 else None
        self._trial: Trial | None = None
        self._rules = rules
        self._by_id = {match.id: match for match in self.matches()}
        self._slots = {
            match.id: (level, index)
            for level, matches in enumerate(self.rounds)
            for index, match in enumerate(matches)
        }
        for match, if_alone in draw_up(self.rounds[0], entries, rules):
            self._open(match, if_alone)

    @property
    def final(self) -> Match:
        return self.rounds[-1][0]

    @property
    def stage(self) -> str:
        return round_name(len(self.rounds[self.current_round]))

    @property
    def current_round(self) -> int:
        last = len(self.rounds) - 1
        return min((self._level(match) for match in self._on.values()), default=last)

    def games_left(self) -> list[int]:
        left = [0] * len(self.rounds)
        for match in self.matches():
            if not match.decided_by and (match is not self.third_place or len(self._seeds) > 3):
                left[self._level(match)] += match.games_planned - len(match.results)
        return left

    def matches(self) -> list[Match]:
        earlier = [match for matches in self.rounds[:-1] for match in matches]
        return [*earlier, *filter(None, [self.third_place, self._trial]), self.final]

    def _level(self, match: Match) -> int:
        return self._slots.get(match.id, self._slots[self.final.id])[0]

    def _open(self, match: Match, if_alone: Decider) -> None:
        if match.is_on:
            self._on[match.id] = match
        elif match is self.final and (unproven := self._unproven_finalist()):
            self._trial = Trial(unproven, self._rules)
            self._on[self._trial.id] = self._by_id[self._trial.id] = self._trial
        else:
            match.concede(if_alone)
            self._pass_on(match)

    def _unproven_finalist(self) -> str | None:
        """The lone finalist, if byes and walkovers took it there without a game."""
        entry = self.final.entries[0] or self.final.entries[1]
        has_played = any(entry in match.entries for match in self.matches() if match.results)
        return None if has_played else entry

    def _pass_on(self, match: Match) -> None:
        if match is self._trial:
            self.final.winner = match.winner
            self.final.decided_by = Decider.WALKOVER if match.winner else Decider.VOID
        if match in (self.final, self.third_place, self._trial):
            return
        level, index = self._slots[match.id]
        following = self.rounds[level + 1][index // 2]
        following.entries[index % 2] = match.winner
        third_place = self.third_place if following is self.final else None
        if third_place:
            beaten = [entry for entry in match.losers if entry not in match.void]
            third_place.entries[index] = beaten[0] if beaten else None
        if self.rounds[level][index ^ 1].decided_by:
            if third_place:
                self._open(third_place, Decider.WALKOVER)
            self._open(following, Decider.WALKOVER)

    def placings(self) -> list[Placing]:
        void = {entry for match in self.matches() for entry in match.void}
        latest = {entry: match for match in self.matches() for entry in match.entries if entry}
        placings: list[Placing] = []
        for tier, is_settled, criteria in self._tiers(void):
            place = len(placings) + 1 if is_settled else None
            for entry in sorted(tier, key=self._seeds.__getitem__):
                match, is_void = latest[entry], entry in void
                status, is_out = self._status(entry, match, is_void), entry in match.losers
                placings.append(Placing(entry, place, status, is_out, is_void, criteria=criteria))
        return placings

    def _tiers(self, void: set[str]) -> Iterator[tuple[set[str], bool, Criteria]]:
        """Groups of entries that share a place, best first, and whether the place is certain."""
        early = self.rounds[:-2]
        beaten = [{entry for match in matches for entry in match.losers} for matches in early]
        rest, last_four = set(self._seeds).difference(*beaten), (Rule.ROUND, len(early))
        for match in filter(None, [self.final, self.third_place]):
            for has_won, group in ((True, [match.winner]), (False, match.losers)):
                tier = {entry for entry in group if entry and entry not in void}
                if self.finished:
                    rest -= tier
                    own = (Rule.ROUND, match is self.final), (Rule.MATCH, has_won)
                    yield tier, True, (last_four, (Rule.VOID, True), *own)
        # Before the end, these are still in play. At the end, they are the void ones of the last
        # four, and the others have moved up past them.
        yield rest - void, self.finished, (last_four, (Rule.VOID, True))
        yield rest & void, self.finished, (last_four, (Rule.VOID, False))
        for level in reversed(range(len(early))):
            yield beaten[level], level < self.current_round, ((Rule.ROUND, level),)

    def _status(self, entry: str, match: Match, is_void: bool) -> str:
        if is_void:
            return "void"
        if match is self.third_place:
            outcome = "won" if match.winner == entry else "lost"
            if match.decided_by is Decider.WALKOVER:
                return "lost the semi-final"
            return f"{outcome} the third-place match" if match.decided_by else "plays for third"
        name = round_name(len(self.rounds[self._level(match)]))
        if not match.decided_by:
            return f"in the {name}"
        if match is self.final:
            return "champion" if match.winner == entry else "lost the final"
        return f"out in the {name}"


def _round(matches: int, rules: FormatOptions) -> list[Match]:
    key = _ROUND_IDS.get(matches, f"round-of-{2 * matches}")
    name = round_name(matches).capitalize()
    if matches == 1:
        return [Match(key, name, rules)]
    joint = " " if matches in _ROUND_NAMES else ", match "
    return [Match(f"{key}-{n}", name, rules, f"{name}{joint}{n}") for n in range(1, matches + 1)]
