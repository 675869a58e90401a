"""Picks the drawing that suits a format."""

from collections.abc import Collection

from referee.formats.base import Format
from referee.formats.double_elimination import DoubleElimination
from referee.formats.knockout import Knockout
from referee.formats.league_knockout import LeagueKnockout
from referee.formats.round_robin import RoundRobin
from referee.formats.swiss import Swiss
from referee.tournament.contest import Contest
from referee.views.terminal.live.bracket import bracket
from referee.views.terminal.live.cross_table import cross_table
from referee.views.terminal.live.pager import Pager
from referee.views.terminal.live.rounds import both_brackets, swiss_rounds
from referee.views.terminal.styled_lines import Line


def part_in_play(contest: Contest) -> Format:
    whole = contest.format
    return (whole.knockout or whole.league) if isinstance(whole, LeagueKnockout) else whole


def chart(
    contest: Contest, playing: Collection[str], width: int, height: int, pager: Pager
) -> list[Line]:
    """`playing` has the ids of the matches that are on the boards."""
    match part := part_in_play(contest):
        case Knockout():
            return bracket(contest, part, playing, width, height, pager)
        case RoundRobin():
            return cross_table(contest, part, playing, width, height, pager)
        case Swiss():
            return swiss_rounds(contest, part, playing, width, height, pager)
        case DoubleElimination():
            return both_brackets(contest, part, playing, width, height, pager)
    return []
