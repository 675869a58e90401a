"""Ratings in words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from referee.tournament import Contest, Standing
from referee.views.clipping import clip_name

if TYPE_CHECKING:
    from referee.formats.ratings import Ratings

LEGEND = "Ratings are on the Elo scale, with 95% intervals. The average is 0. They decide no place."
CHANCE_LEGEND = "Top 3 is the chance of truly being among the three strongest."
_SURE = 0.95


def rating(ratings: "Ratings", entry: str) -> str:
    if entry not in ratings:
        return ""
    return f"{round(ratings.elo(entry)):+d} ±{ratings.margin(entry):>3.0f}"


def top_three(ratings: "Ratings", entry: str) -> str:
    chance = ratings.top_three(entry) if entry in ratings else None
    return "" if chance is None else percent(chance)


def percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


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
