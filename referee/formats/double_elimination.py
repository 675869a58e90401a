"""A knockout in which an entry is out only when it has lost two matches."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.formats.base import Criteria, Placing, Rule
from referee.formats.knockout import Elimination, draw_up
from referee.formats.match import Decider, FormatOptions, Match, Trial

_SIDE_TITLES = {"winners": "Winners'", "losers": "Losers'"}

_Slot = tuple[Match, int]  # a match, and a side of it
_Feed = tuple[Match, bool]  # a match, and whether its winner is meant, not its loser


class DoubleElimination(Elimination):
    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        """The entries come in seed order."""
        super().__init__()
        self._rules = rules
        self._seeds = {e: seed for seed, e in enumerate(entries) if e not in rules.disqualified}
        self._next: dict[_Feed, _Slot] = {}
        self._feeders: dict[Match, list[Match]] = {}
        self._waves: dict[Match, int] = {}  # how many matches must be played before each
        self._known: Counter[Match] = Counter()
        self._lost_in: dict[str, Match] = {}  # the match that put each entry out
        self._left_empty_by_byes: Counter[Match] = Counter()
        self.winners: list[list[Match]] = []
        self.losers: list[list[Match]] = []
        size = 1 << (len(entries) - 1).bit_length()
        first = self._round(self.winners, [None] * (size // 2))
        survivors = _losers_of(first)
        while len(self.winners[-1]) > 1:
            dropping = _losers_of(
                self._round(self.winners, _in_twos(_winners_of(self.winners[-1])))
            )
            survivors = _winners_of(self._round(self.losers, _in_twos(survivors)))
            # Those who drop land far from where they came from, which puts off rematches.
            turn = len(dropping) // 2
            dropping = (
                dropping[turn:] + dropping[:turn] if len(self.winners) % 2 else dropping[::-1]
            )
            survivors = _winners_of(
                self._round(self.losers, list(zip(dropping, survivors, strict=True)))
            )
        final = Match("grand-final", "Grand final", rules)
        self.finals = [self._fed(final, ((self.winners[-1][0], True), survivors[0]))]
        for match, if_alone in draw_up(first, entries, rules):
            self._open(match, if_alone)

    @property
    def stage(self) -> str:
        current = min(self._on.values(), key=self._waves.__getitem__, default=self.finals[-1])
        return current.round.lower()

    def rounds_in_order(self) -> list[list[Match]]:
        """Of both brackets, as they come to be played."""
        rounds = [*self.winners, *self.losers, self.finals]
        return sorted(rounds, key=lambda matches: self._waves[matches[0]])

    def feeders(self, match: Match) -> list[Match]:
        """The matches whose winners meet in this one."""
        return self._feeders.get(match, [])

    def games_left(self) -> list[int]:
        left, reaching = [0] * (max(self._waves.values()) + 1), Counter[Match]()
        for match in self._by_id.values():  # each comes after those that feed it
            if not match.decided_by:
                entries = reaching[match] + sum(map(bool, match.entries))
                left[self._waves[match]] += (
                    match.games_planned - len(match.results) if entries > 1 else 0
                )
                for is_winner in (True, False):
                    if slot := self._next.get((match, is_winner)):
                        reaching[slot[0]] += entries > (not is_winner)
        return left

    def placings(self) -> list[Placing]:
        void = {entry for match in self._by_id.values() for entry in match.void}
        latest = {e: match for match in self._by_id.values() for e in match.entries if e}
        placings: list[Placing] = []
        for tier, criteria in self._tiers(void):
            # Until the end, an entry that turns out void may still let others move up.
            place = len(placings) + 1 if self.finished else None
            for entry in sorted(tier, key=self._seeds.__getitem__):
                is_out, is_void = entry in self._lost_in, entry in void
                status = "void" if is_void else self._status(latest[entry], is_out)
                placings.append(Placing(entry, place, status, is_out, is_void, criteria=criteria))
        return placings

    def _tiers(self, void: set[str]) -> Iterator[tuple[set[str], Criteria]]:
        """Groups of entries that share a place, best first."""
        rounds, has_played = [*self.losers, self.finals], (Rule.VOID, True)
        still_in = set(self._seeds).difference(self._lost_in)
        yield still_in, (has_played, (Rule.ROUND, len(self.losers)), (Rule.MATCH, True))
        for number, matches in reversed(list(enumerate(rounds))):
            out = {e for match in matches for e in match.losers if self._lost_in.get(e) is match}
            yield out - void, (has_played, (Rule.ROUND, number), (Rule.MATCH, False))
        yield void, ((Rule.VOID, False),)

    def _status(self, match: Match, is_out: bool) -> str:
        if match in self.finals and match.decided_by:
            return "lost the grand final" if is_out else "champion"
        article = "the " if match in self.finals else ""
        return f"{'out in' if is_out else 'in'} {article}{match.round.lower()}"

    def _round(
        self, side: list[list[Match]], feeds: Sequence[tuple[_Feed, _Feed] | None]
    ) -> list[Match]:
        key, number = "winners" if side is self.winners else "losers", len(side) + 1
        round_id, name = f"{key}-round-{number}", f"{_SIDE_TITLES[key]} round {number}"
        matches = [
            Match(f"{round_id}-{n}", name, self._rules, f"{name}, match {n}")
            if len(feeds) > 1
            else Match(round_id, name, self._rules)
            for n in range(1, len(feeds) + 1)
        ]
        side.append(list(map(self._fed, matches, feeds)))
        return side[-1]

    def _fed(self, match: Match, feeds: tuple[_Feed, _Feed] | None) -> Match:
        self._feeders[match] = [earlier for earlier, is_winner in feeds or () if is_winner]
        self._next |= {feed: (match, side) for side, feed in enumerate(feeds or ())}
        return self._add(match, [earlier for earlier, _ in feeds or ()])

    def _add(self, match: Match, after: Sequence[Match]) -> Match:
        self._waves[match] = max((self._waves[earlier] + 1 for earlier in after), default=0)
        self._by_id[match.id] = match
        return match

    def _open(self, match: Match, if_alone: Decider) -> None:
        if match.is_on:
            self._on[match.id] = match
            return
        match.concede(if_alone)
        self._pass_on(match)

    def _pass_on(self, match: Match) -> None:
        beaten = next((entry for entry in match.losers if entry not in match.void), None)
        self._lost_in |= dict.fromkeys(match.void, match)
        if match in self.finals:
            self._conclude(match, beaten)
            return
        is_bye = match.decided_by is Decider.BYE or self._left_empty_by_byes[match] == 2
        for is_winner, entry in ((True, match.winner), (False, beaten)):
            if slot := self._next.get((match, is_winner)):
                following, side = slot
                following.entries[side] = entry
                self._known[following] += 1
                self._left_empty_by_byes[following] += is_bye and not entry
                if self._known[following] == 2:
                    has_bye = self._left_empty_by_byes[following] and following not in self.finals
                    self._open(following, Decider.BYE if has_bye else Decider.WALKOVER)
            elif entry:
                self._lost_in[entry] = match

    def _conclude(self, final: Match, beaten: str | None) -> None:
        more = None
        if final is self.finals[0] and beaten and beaten == final.entries[0]:  # its first defeat
            more = Match("grand-final-reset", final.round, self._rules, f"{final.round}, reset")
            more.entries = final.entries[::-1]
        elif beaten:
            self._lost_in[beaten] = final
        elif final.winner and not any(
            final.winner in match.entries for match in self._by_id.values() if match.results
        ):
            more = Trial(final.winner, self._rules)
        if more:
            self.finals.append(self._add(more, [final]))
            self._on[more.id] = more


def _winners_of(matches: list[Match]) -> list[_Feed]:
    return [(match, True) for match in matches]


def _losers_of(matches: list[Match]) -> list[_Feed]:
    return [(match, False) for match in matches]


def _in_twos(feeds: list[_Feed]) -> list[tuple[_Feed, _Feed]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))
