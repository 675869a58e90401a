"""Why one entry stands above another."""

from typing import NamedTuple

from referee.formats.base import Placing, Rule


class Lead(NamedTuple):
    rule: Rule
    ours: float = 0
    theirs: float = 0


def lead_of(upper: Placing, lower: Placing) -> Lead:
    """The first merit in which they differ."""
    if lower.criteria == ((Rule.DISQUALIFIED, 0),):
        return Lead(Rule.DISQUALIFIED)
    for (rule, ours), (_, theirs) in zip(upper.criteria, lower.criteria, strict=False):
        if ours != theirs:
            return Lead(rule, ours, theirs)
    return Lead(Rule.SHARED if lower.place else Rule.UNDECIDED)
