"""Picks the drawing that suits a format."""

from referee.formats import DoubleElimination, Format, Knockout, LeagueKnockout, RoundRobin, Swiss
from referee.tournament import Contest
from referee.views.terminal.live.bracket import bracket
from referee.views.terminal.live.cross_table import cross_table
from referee.views.terminal.live.pager import Room
from referee.views.terminal.live.rounds import both_brackets, swiss_rounds
from referee.views.terminal.styled_lines import Line


def part_in_play(contest: Contest) -> Format:
    whole = contest.format
    return (whole.knockout or whole.league) if isinstance(whole, LeagueKnockout) else whole


def chart(contest: Contest, room: Room) -> list[Line]:
    match part := part_in_play(contest):
        case Knockout():
            return bracket(contest, part, room)
        case RoundRobin():
            return cross_table(contest, part, room)
        case Swiss():
            return swiss_rounds(contest, part, room)
        case DoubleElimination():
            return both_brackets(contest, part, room)
    return []
