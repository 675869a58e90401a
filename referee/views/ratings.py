"""Ratings in words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from referee.formats import SequentialMatch
from referee.text import counted
from referee.tournament import Contest, Standing
from referee.views.clipping import clip_name

if TYPE_CHECKING:
    from referee.formats.ratings import Ratings

LEGEND = "Ratings are on the Elo scale, with 95% intervals. The average is 0. They decide no place."
CHANCE_LEGEND = "Top 3 is the chance of truly being among the three strongest."
_SURE = 0.95
_PAIRS_NAMED = 3


def rating(ratings: "Ratings", entry: str) -> str:
    if entry not in ratings:
        return ""
    return f"{round(ratings.elo(entry)):+d} ±{ratings.margin(entry):>3.0f}"


def top_three(ratings: "Ratings", entry: str) -> str:
    chance = ratings.top_three(entry) if entry in ratings else None
    return "" if chance is None else percent(chance)


def percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def too_few_games(contest: Contest, rows: list[Standing]) -> str:
    """In a game with luck, which neighbours in the standings may well be in the wrong order."""
    if not contest.game.has_luck or isinstance(contest.format, SequentialMatch):
        return ""  # a comparison has a verdict of its own
    ratings = contest.ratings()
    ids = [row.entry.id for row in rows if row.entry.id in ratings and not row.placing.is_void]
    pairs = [pair for pair in pairwise(ids) if _is_open(ratings.stronger(*pair))]
    if not pairs:
        return ""
    named = [
        " from ".join(clip_name(contest.name(entry), 40) for entry in pair)
        for pair in pairs[:_PAIRS_NAMED]
    ]
    if rest := len(pairs[_PAIRS_NAMED:]):
        named.append(f"{counted(rest, 'more entry', 'more entries')} from the next")
    return f"This game has luck in it, and the games are too few to tell {', or '.join(named)}."


def _is_open(chance: float) -> bool:
    return round(max(chance, 1 - chance), 2) < _SURE


def doubts(contest: Contest, rows: list[Standing]) -> Iterator[str]:
    """A sentence for each two neighbours with different prizes that the games cannot tell apart."""
    ratings = contest.ratings()
    eligible = [row for row in rows if row.entry.prize and row.entry.id in ratings]
    for upper, lower in pairwise(row for row in eligible if not row.placing.is_void):
        chance = ratings.stronger(upper.entry.id, lower.entry.id)
        if upper.prize == lower.prize or round(chance, 2) >= _SURE:
            continue
        first, second = (clip_name(contest.name(row.entry.id), 40) for row in (upper, lower))
        odds = f"the chance that {first} is stronger than {second} is {percent(chance)}."
        if round(1 - chance, 2) >= _SURE:
            yield f"Place {upper.placing.place} was probably won by luck: {odds}"
        else:
            places = f"{upper.placing.place} and {lower.placing.place}"
            yield f"The games cannot tell places {places} apart: {odds}"
