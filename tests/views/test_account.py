"""Each stated reason is checked against figures that are worked out afresh from the games."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.entries.game_files import choose_game
from referee.formats.base import Rule
from referee.text import halves
from referee.tournament import Contest
from referee.tournament.results.store import Store
from referee.views.account.games import game_result, why_game
from referee.views.account.notices import order_of_a_league
from referee.views.account.places import why_places
from referee.views.wording import quarters
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, write
from tests.support.results import entry as imagined
from tests.support.results import new_results
from tests.support.simulation import Simulation

FORMATS = {
    "knockout": {"format": "knockout"},
    "double-elimination": {"format": "double-elimination"},
    "round-robin": {"format": "round-robin"},
    "chess-round-robin": {"format": "round-robin", "game": "chess"},
    "swiss": {"format": "swiss", "rounds": 3},
    "buchholz": {"format": "swiss", "rounds": 3, "tie_break": "buchholz"},
    "league-knockout": {"format": "league-knockout", "top": 4},
    "swiss-knockout": {"format": "league-knockout", "league": "swiss", "rounds": 2, "top": 3},
}


class Figures:
    def __init__(self, contest):
        self.contest, league = contest, contest.league
        matches = [match for match in contest.format.matches() if match.id != "trial"]
        self.in_league = [m for m in matches if league and m.id.startswith(league.group)]
        self.in_knockout = [match for match in matches if match not in self.in_league]
        self.points, self.discs, self.taken, self.free = Counter(), Counter(), Counter(), Counter()
        for match in self.in_league:
            if not match.results:
                self.free[match.winner] += 1
                self.points[match.winner] += 2
            for game in match.results.values():
                for seat, entry in enumerate(game.fixture[2:]):
                    self.points[entry] += game.points[seat]
                    self.discs[entry] += game.score[seat]
                    self.taken[entry, game.fixture[3 - seat]] += game.points[seat]

    def tie_breaks(self, entry):
        settings, points = self.contest.settings, self.points
        met = [other for one, other in self.taken if one == entry]
        if settings.league_format == "swiss":
            buchholz = sum(points[other] for other in met) + self.free[entry] * points[entry]
            discs = self.discs[entry] + 64 * self.free[entry]
            if settings.tie_break == "buchholz":
                return {Rule.TIE_BREAK: buchholz, Rule.SCORE: discs}
            return {
                Rule.TIE_BREAK: discs + round(64 / max(self.contest.league.length, 1)) * buchholz
            }
        if settings.game == "chess":
            return {Rule.TIE_BREAK: sum(self.taken[entry, other] * points[other] for other in met)}
        return {Rule.TIE_BREAK: self.discs[entry]}

    def before_head_to_head(self, entry):
        own = {Rule.VOID: not self.is_void(entry), Rule.POINTS: self.points[entry]}
        return own | self.tie_breaks(entry)

    def of_league(self, entry):
        own = self.before_head_to_head(entry)
        level = [e for e in self.contest.league.rows if self.before_head_to_head(e) == own]
        return own | {Rule.HEAD_TO_HEAD: sum(self.taken[entry, other] for other in level)}

    def path(self, entry):
        return [match for match in self.in_knockout if entry in match.entries]

    def is_void(self, entry):
        own = [m for m in self.contest.format.matches() if entry in m.entries and m.results]
        if self.path(entry):
            return any(entry in m.void for m in own if m not in self.in_league)
        return bool(own) and all(entry in match.void for match in own)

    def last_round(self, entry):
        """As a number that is larger for a later round. The match for third is no round."""
        last = [match for match in self.path(entry) if match.id != "third-place"][-1].id
        named = {"quarter": -4, "semi": -2, "final": -1, "grand": 99}.get(last.partition("-")[0])
        number = int(re.search(r"\d+|$", last)[0] or 0)
        return named or (-number if last.startswith("round-of") else number)


def check_lead(figures, upper, lower, lead):
    if lower in figures.contest.disqualified:
        assert lead.rule is Rule.DISQUALIFIED
    elif not (figures.path(upper) or figures.path(lower)):
        ours, theirs = figures.of_league(upper), figures.of_league(lower)
        first = next((rule for rule in ours if ours[rule] != theirs[rule]), None)
        assert lead == ((first, ours[first], theirs[first]) if first else (Rule.SHARED, 0, 0))
        assert not first or lead.ours > lead.theirs
    elif lead.rule is Rule.KNOCKOUT:
        assert figures.path(upper) and not figures.path(lower)
    elif lead.rule is Rule.VOID:
        assert figures.is_void(lower) and not figures.is_void(upper)
    elif lead.rule is Rule.MATCH:
        assert figures.path(lower)[-1].winner == upper
    elif lead.rule is Rule.ROUND:
        assert figures.last_round(upper) > figures.last_round(lower)
    else:
        assert lead.rule is Rule.SHARED
        are_void = figures.is_void(upper) and figures.is_void(lower)
        assert are_void or figures.last_round(upper) == figures.last_round(lower)


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("rules", FORMATS.values(), ids=FORMATS)
@settings(max_examples=60)
@given(
    size=st.integers(2, 14),
    luck=st.integers(),
    broken=st.sampled_from([0, 0.2, 0.6]),
    rulings=st.lists(st.sampled_from(["disqualify", "replace"]), max_size=2),
    dice=st.randoms(use_true_random=True),
)
def test_each_pair_of_neighbours_has_a_true_reason(rules, size, luck, broken, rulings, dice):
    simulation = Simulation(size, luck, broken, **rules)
    contest = simulation.contest
    for kind in rulings:
        simulation.play(games=dice.randint(0, 2 * size))
        assert all(why.summary for why in why_places(contest, contest.standings()).values())
        simulation.rule(kind, dice.choice(list(contest.entries)))
    simulation.play()
    rows, figures = contest.standings(), Figures(contest)
    whys = why_places(contest, rows)
    for above, below in pairwise(rows):
        upper, lower = above.entry.id, below.entry.id
        check_lead(figures, upper, lower, lead := whys[upper].lead)
        place = below.placing.place
        assert (lead.rule is Rule.SHARED) == (place is not None and place == above.placing.place)
        if lead.rule is Rule.DISQUALIFIED:
            assert "Disqualified" in whys[lower].summary
        elif lead.rule is Rule.SHARED:
            assert all(f"Place {place} is shared by" in whys[e].full for e in (upper, lower))
        else:
            assert re.search(rf"(Ahead of|Level with) {lower}\b", whys[upper].full)
            assert re.search(rf"(Behind|Level with) {upper}\b", whys[lower].full)
        if lead.rule in (Rule.POINTS, Rule.TIE_BREAK, Rule.SCORE, Rule.HEAD_TO_HEAD):
            ours, theirs = quarters(lead.ours), quarters(lead.theirs)
            assert f"{ours} to {theirs}." in whys[upper].full
            assert f"{theirs} to {ours}." in whys[lower].full
    for row in rows:
        why = whys[row.entry.id]
        assert not row.prize or re.search(rf"(earns|:) {round(row.prize, 2):g} points", why.full)
        if figures.in_league and row.placing.league and not row.placing.is_void:
            assert why.summary.startswith(f"{halves(figures.points[row.entry.id])} point")
            assert ("of them for" in why.summary) == bool(figures.free[row.entry.id])


@pytest.mark.thorough
def test_the_terminal_the_site_and_the_json_give_the_same_account():
    for name in ("ada", "bob", "eve", "mei"):
        write(f"class/{name}.py", FIRST_MOVE)
    entries = 'entries = ["class/*", "reference:depth=2"]'
    write("t.toml", f'format = "round-robin"\n{entries}\n[limits]\nmove_time = 30')
    report = referee("run", "t.toml").stdout
    best, *twins = referee_json("standings", "t.toml", "--json")["standings"]
    assert [row["ahead_by"] for row in (best, *twins)] == ["points", *["shared"] * 3, None]
    assert "It is a built-in bot, and plays for no prize." in best["why"]
    split = "The 4 split 15 + 10 + 5 equally: 7.5 points each."
    assert split in twins[0]["why"] and report.count(split) == 1 and "2nd, shared" in report
    in_full = referee("standings", "t.toml", "--why").stdout
    referee("export", "t.toml", "--to", "html", "--out", "site")
    pages = "".join(page.read_text("utf-8") for page in Path("site/entries").iterdir())
    assert all(row["why"] in in_full and row["why"] in pages for row in (best, *twins))
    steps = re.findall(
        r'<li class="(step.*?)">(.*?)</li>', Path("site/index.html").read_text("utf-8"), re.S
    )
    assert [(kind, text.count("<a ")) for kind, text in steps] == [
        ("step-1", 1),
        ("step-2 shared", 4),
    ]

    referee("export", "t.toml", "--to", "html", "--out", "site", "--hide-authors")
    key = Path("t.results/key.csv").read_text("utf-8-sig")
    (shown,) = re.findall(r"(Entry \d),ada,", key)
    assert shown in Path("site/index.html").read_text("utf-8") and not list(
        Path("site").rglob("*.csv")
    )


def test_a_right_to_left_name_cannot_turn_a_score_round():
    simulation = Simulation(2, names=lambda n: f"שחמט {n}")
    assert simulation.contest.name("שחמט 1") == "שחמט 1\N{LEFT-TO-RIGHT MARK}"


def _golf(forfeit_score):
    """The lower score wins, and an event comes before each move."""
    source = f"""
        from referee.games import CHANCE, Game, Outcome

        class Golf(Game):
            name, colors, forfeit_score = "golf", ("red", "blue"), {forfeit_score}
            initial = lambda self: 0
            color_to_move = lambda self, n: self.colors[n // 2 % 2] if n % 2 else CHANCE
            chances = lambda self, n: dict(wind=1)
            legal = lambda self, n: ["putt"] * (n < 9)
            play = lambda self, n, move: n + 1
            outcome = lambda self, n: Outcome("red", dict(red=3, blue=5))
    """
    return {"game": str(choose_game(write("golf.py", source)).game_id), "book": ()}


def test_a_score_breaks_no_ties_unless_a_forfeit_has_one():
    field = [imagined("ada", "Ada"), imagined("bob", "Bob")]
    with Store(new_results("r", field, format="round-robin", **_golf(None))) as store:
        contest = Contest(store)
        assert re.fullmatch(r"\w+ won 3-5\.", why_game(contest, store.game(1).record))
        assert "Sonneborn-Berger" in order_of_a_league(contest)
        assert "nothing separates them" in why_places(contest, contest.standings())["ada"].full


def test_a_winners_score_comes_first_and_events_take_no_number():
    field = [
        imagined("ada", "Ada"),
        imagined("bob", "Bob"),
        imagined("eve", "Eve", fails="crash", at=3),
    ]
    with Store(new_results("r", field, format="round-robin", **_golf(8))) as store:
        contest = Contest(store)
        assert "Ada beat Bob 3-5" in [game_result(contest, game) for game in store.summaries()]
        told = " ".join(why_game(contest, game.record) for game in contest.games())
        assert set(re.findall(r"Eve crashed at move (\d+)", told)) == {"3", "4"}
        assert "Ties on points go by the score from all games" in order_of_a_league(contest)
