"""Why each entry has its place: how it did, and what parts it from its two neighbours."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from referee.formats import LeagueKnockout, Match, Placing, Rule, Trial
from referee.formats.knockout import Elimination
from referee.formats.lead import Lead, lead_of
from referee.text import counted, halves, in_a_row
from referee.tournament import Contest, Standing
from referee.views import wording
from referee.views.account.matches import tie_break_of
from referee.views.account.prizes import why_prizes
from referee.views.clipping import clip_name
from referee.views.wording import Sentence, score_name

_NAME_WIDTH = 40
# Of the other entry: as the one above it says, and as the one below.
_WITHOUT_FIGURES = {
    Rule.KNOCKOUT: ("missed the knockout", "reached the knockout"),
    Rule.ROUND: ("went out earlier", "went further"),
    Rule.MATCH: ("it beat", "beat it"),
    Rule.VOID: ("is void", "is not void"),
}


@dataclass
class Why:
    summary: str
    sentences: list[Sentence] = field(default_factory=list)
    lead: Lead | None = None  # over the next entry

    @property
    def full(self) -> str:
        return " ".join([self.summary, *(sentence.text for sentence in self.sentences)])

    @property
    def news(self) -> str:
        """What a table's own columns would not tell."""
        return " ".join(sentence.text for sentence in self.sentences if sentence.is_news)


def why_places(contest: Contest, rows: list[Standing]) -> dict[str, Why]:
    """By entry, for the rows of `Contest.standings`."""
    teller = _Teller(contest)
    whys = {row.entry.id: Why(teller.summary(row)) for row in rows}
    placings = [row.placing for row in rows]
    for entry, sentence in (*teller.the_cut(), *teller.shared(placings)):
        whys[entry].sentences.append(sentence)
    for upper, lower in pairwise(placings):
        whys[upper.entry].lead = lead = lead_of(upper, lower)
        for entry, sentence in teller.both_sides(lead, upper.entry, lower.entry):
            whys[entry].sentences.append(sentence)
    for entry, sentence in why_prizes(contest, rows, teller.name):
        whys[entry].sentences.append(sentence)
    return whys


def news_of(rows: list[Standing], whys: dict[str, Why]) -> Iterator[tuple[list[Standing], str]]:
    """Once for neighbours of whom it is the same."""
    for (_, news), alike in groupby(rows, lambda row: (row.placing.place, whys[row.entry.id].news)):
        if news:
            yield list(alike), news


def why_void(placing: Placing) -> str:
    scope = "" if placing.rank else " of a match"
    return f"Void: it lost every game{scope} by its own fault, without a legal move."


class _Teller:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        whole = contest.format
        self._two_stages = whole if isinstance(whole, LeagueKnockout) and whole.knockout else None
        self._ranks = {p.entry: p.rank for p in self._two_stages.table} if self._two_stages else {}
        knockout = self._two_stages.knockout if self._two_stages else whole
        self._paths: dict[str | None, list[Match]] = defaultdict(list)
        for match in knockout.matches() if isinstance(knockout, Elimination) else ():
            for entry in match.entries if not isinstance(match, Trial) else ():
                self._paths[entry].append(match)

    def name(self, entry: str) -> str:
        return clip_name(self._contest.name(entry), _NAME_WIDTH)

    def summary(self, row: Standing) -> str:
        entry, placing = row.entry.id, row.placing
        if entry in self._contest.disqualified:
            return "Disqualified, so it has no place, and its games do not count."
        if placing.is_void:
            return why_void(placing)
        if self._contest.format.is_series:
            scope = "the gauntlet" if len(self._contest.entries) > 2 else "the match"
            return f"{wording.points(row.tally.points, halves).capitalize()} in {scope}."
        parts = [self._in_league(placing), self._in_knockout(entry)]
        return " ".join(filter(None, parts)) or f"{placing.status.capitalize()}."

    def _in_league(self, placing: Placing) -> str:
        league, entry = self._contest.league, placing.entry
        if not (league and placing.league):
            return ""
        text = f"{wording.points(placing.league.points, halves)} in the league"
        text += "" if league.finished else " so far"
        if unplayed := league.rows[entry].unplayed:
            free = 2 * self._contest.settings.pairs * unplayed
            text += f", {free} of them for {_unplayed(unplayed, bool(self._contest.rulings))}"
        return text + (f": place {self._ranks[entry]} there." if self._paths[entry] else ".")

    def _in_knockout(self, entry: str) -> str:
        path = self._paths[entry]
        told = [match for match in path if entry in match.losers or match is path[-1]]
        text = in_a_row([self._clause(match, entry) for match in told])
        return text and f"{text[0].upper()}{text[1:]}."

    def _clause(self, match: Match, entry: str) -> str:
        stage, other = _stage(match), match.opponent_of(entry)
        if not match.decided_by:
            return f"is in {stage}"
        if not other:
            return f"had no opponent in {stage}"
        verb = "beat" if match.winner == entry else "lost to"
        return f"{verb} {self.name(other)} in {stage} {tie_break_of(self._contest, match)}".strip()

    def the_cut(self) -> Iterator[tuple[str, Sentence]]:
        """Between the last entry that reached the knockout and the first that did not."""
        table = self._two_stages.table if self._two_stages else []
        for upper, lower in pairwise(table):
            if self._paths[upper.entry] and not self._paths[lower.entry] and not lower.is_void:
                lead, other = lead_of(upper, lower), self.name(upper.entry)
                if lead.rule is Rule.SHARED:
                    how = f"level with {other} in everything, but drawn as the lower seed"
                else:
                    how = self._comparison(lead, other, is_ahead=False)
                yield lower.entry, Sentence(f"It just missed the knockout: {how}.", True)

    def shared(self, placings: list[Placing]) -> Iterator[tuple[str, Sentence]]:
        for place, group in groupby(placings, key=lambda placing: placing.place):
            sharing = list(group)
            if not (place and sharing[1:]):
                continue
            names = in_a_row([self.name(placing.entry) for placing in sharing])
            is_a_tie = sharing[0].rank is not None or self._contest.format.is_series
            cause = "nothing separates them" if is_a_tie else "they went out together"
            text = f"Place {place} is shared by {names}: {cause}."
            for placing in sharing:
                yield placing.entry, Sentence(text, is_a_tie and not placing.is_void)

    def both_sides(self, lead: Lead, upper: str, lower: str) -> Iterator[tuple[str, Sentence]]:
        if lead.rule in (Rule.SHARED, Rule.UNDECIDED, Rule.DISQUALIFIED):
            return
        is_news = lead.rule in (Rule.TIE_BREAK, Rule.SCORE, Rule.HEAD_TO_HEAD)
        for entry, other in ((upper, lower), (lower, upper)):
            text = self._comparison(lead, self.name(other), entry == upper)
            yield entry, Sentence(f"{text[0].upper()}{text[1:]}.", is_news)

    def _comparison(self, lead: Lead, other: str, is_ahead: bool) -> str:
        side, where = ("ahead", "ahead of") if is_ahead else ("behind", "behind")
        if lead.rule in _WITHOUT_FIGURES:
            return f"{where} {other}, which {_WITHOUT_FIGURES[lead.rule][not is_ahead]}"
        ours, theirs = (lead.ours, lead.theirs) if is_ahead else (lead.theirs, lead.ours)
        figures = f"{wording.quarters(ours)} to {wording.quarters(theirs)}"
        game, tie_break = self._contest.game, wording.tie_break(self._contest)
        unit = score_name(game)
        tie_break = unit if tie_break.lower() == unit.lower() else tie_break
        if lead.rule is Rule.POINTS:
            return f"{where} {other} on points, {figures}"
        if lead.rule is Rule.TIE_BREAK:
            return f"level with {other} on points, and {side} on {tie_break}, {figures}"
        decider = unit if lead.rule is Rule.SCORE else "points from games between the tied entries"
        return f"level with {other} on points and {tie_break}, and {side} on {decider}, {figures}"


def _unplayed(matches: int, has_rulings: bool) -> str:
    """Only a ruling leads to a walkover in a league."""
    if has_rulings:
        return counted(matches, "bye or walkover", "byes or walkovers")
    return "a bye" if matches == 1 else f"{matches} byes"


def _stage(match: Match) -> str:
    if match.id == "third-place":
        return "the third-place match"
    if match.id.startswith(("winners", "losers")):
        return match.round.lower()
    return f"the {match.round.lower()}" + ("'s reset" if match.id.endswith("reset") else "")
