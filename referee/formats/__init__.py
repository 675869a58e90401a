"""Tournament formats. Pure: entries and finished games in, games due and standings out."""

from collections.abc import Callable, Sequence

from referee.formats.base import Format
from referee.formats.double_elimination import DoubleElimination
from referee.formats.knockout import Knockout
from referee.formats.league_knockout import LeagueKnockout
from referee.formats.match import FormatOptions
from referee.formats.round_robin import RoundRobin
from referee.formats.swiss import Swiss

TOURNAMENT_FORMATS: dict[str, Callable[[Sequence[str], FormatOptions], Format]] = {
    "knockout": Knockout,
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "double-elimination": DoubleElimination,
    "league-knockout": LeagueKnockout,
}
