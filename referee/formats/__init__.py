"""Tournament formats. Pure: entries and finished games in, games due and standings out."""

from referee.formats.base import Format, Placing, Rule
from referee.formats.double_elimination import DoubleElimination
from referee.formats.gauntlet import Gauntlet
from referee.formats.knockout import Knockout
from referee.formats.league import League
from referee.formats.league_knockout import LeagueKnockout
from referee.formats.match import Decider, Fixture, GameResult, Match, Pairing, Trial
from referee.formats.round_robin import RoundRobin
from referee.formats.series.comparison import SequentialMatch, Verdict
from referee.formats.series.friendly import Friendly
from referee.formats.swiss import Swiss

Kind = type[
    Knockout | RoundRobin | Swiss | DoubleElimination | LeagueKnockout | Friendly | Gauntlet
]

TOURNAMENT_FORMATS: dict[str, Kind] = {
    "knockout": Knockout,
    "round-robin": RoundRobin,
    "swiss": Swiss,
    "double-elimination": DoubleElimination,
    "league-knockout": LeagueKnockout,
}
# The referee uses these itself, and no tournament file can name them.
FRIENDLY, GRADING = "friendly", "grading"
FORMATS: dict[str, Kind] = {**TOURNAMENT_FORMATS, FRIENDLY: Friendly, GRADING: Gauntlet}
