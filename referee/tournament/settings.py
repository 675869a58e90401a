"""What is fixed when a tournament starts, and stored with its results."""

from dataclasses import dataclass, field, replace

from referee.arena import CourseEnvironment, Limits
from referee.entries import CourseFiles, Entry
from referee.formats import FORMATS, Fixture, Kind, SequentialMatch
from referee.games import DEFAULT_GAME
from referee.games.openings import Setup
from referee.tournament.openings import Openings


@dataclass(frozen=True)
class Benchmark:
    """A benchmark bot, and the points for taking at least this share of the games from it."""

    entry: str
    share: float
    points: float


@dataclass(frozen=True)
class Settings:
    name: str
    game: str = DEFAULT_GAME
    format: str = "knockout"
    seed: int = 0
    prizes: tuple[float, ...] = ()
    seeding: str = "listed"
    pairs: int = 1
    extra_pairs: int = 0
    limits: Limits = field(default_factory=Limits)
    openings: Openings = field(default_factory=Openings)
    rounds: int = 0  # of a Swiss; 0 suits them to the field
    tie_break: str = "brightwell"
    league: str = "round-robin"  # the format before the knockout, in a league-knockout
    top: int = 8
    games: int = 0  # the length of each match of a friendly
    margin: float = 0  # in Elo; with one, a friendly is a comparison, and ends once it is sure
    odds: float = 0  # the first entry of a friendly has this many times the time; 0 for no odds
    keep_alive: bool = False
    events: tuple[str, ...] = ()  # of chance, given so that a game can be played again
    benchmarks: tuple[Benchmark, ...] = ()  # for grading; `sample` comes first
    course: CourseFiles | None = None
    environment: CourseEnvironment | None = None
    secret: str = field(
        default="", compare=False, repr=False
    )  # of its store, for a game with chance

    @property
    def league_format(self) -> str | None:
        """Its round robin or Swiss, if it has one."""
        name = self.league if self.format == "league-knockout" else self.format
        return name if name in ("round-robin", "swiss") else None

    @property
    def kind(self) -> Kind:
        """The class of its format, which has its policies."""
        return SequentialMatch if self.margin else FORMATS[self.format]

    @property
    def takes_late_entries(self) -> bool:
        return FORMATS[self.league_format or self.format].takes_late_entries

    def as_rules(self) -> "Settings":
        """Without what one friendly asked for."""
        openings = Openings(self.openings.book)
        return replace(
            self, openings=openings, margin=0, odds=0, keep_alive=False, secret="", events=()
        )

    def setup_of(self, fixture: Fixture) -> Setup:
        return self.openings.of(fixture, self.seed)

    def seed_of(self, fixture: Fixture) -> int:
        return self.kind.seed_of(self.seed, fixture)


@dataclass(frozen=True)
class Plan:
    settings: Settings
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()  # what was skipped or looked odd, for the user

    def swapped(self) -> "Plan":
        return replace(self, entries=self.entries[::-1])
