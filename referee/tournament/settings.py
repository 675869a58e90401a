"""What is fixed when a tournament starts, and stored with its results."""

from dataclasses import dataclass, field, replace

from referee.arena.course_environment import CourseEnvironment
from referee.arena.spec import Limits
from referee.entries.course_files import CourseFiles
from referee.entries.entry import Entry
from referee.formats.lots import draw, nth_distinct
from referee.formats.match import Fixture
from referee.games import DEFAULT_GAME
from referee.games.openings import Opening, Setup

# Formats that the referee uses itself, and that no tournament file can name.
FRIENDLY, GRADING = "friendly", "grading"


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
    openings: tuple[Opening, ...] = ()  # without any, no bot ever joins a game in the middle
    starts: tuple[str, ...] = ()  # the position of each opening, if any has one
    rounds: int = 0  # of a Swiss; 0 suits them to the field
    tie_break: str = "brightwell"
    league: str = "round-robin"  # the format before the knockout, in a league-knockout
    top: int = 8
    games: int = 0  # the length of each match of a friendly
    fixed_opening: Opening | None = None  # for every game of a friendly
    drawn: tuple[Setup, ...] = ()  # for the pairs of a friendly, in turn
    margin: float = 0  # in Elo; with one, a friendly is a comparison, and ends once it is sure
    odds: float = 0  # the first entry of a friendly has this many times the time; 0 for no odds
    keep_alive: bool = False
    benchmarks: tuple[Benchmark, ...] = ()  # for grading; `sample` comes first
    course: CourseFiles | None = None
    environment: CourseEnvironment | None = None

    @property
    def league_format(self) -> str | None:
        """Its round robin or Swiss, if it has one."""
        name = self.league if self.format == "league-knockout" else self.format
        return name if name in ("round-robin", "swiss") else None

    @property
    def book(self) -> tuple[Setup, ...]:
        return tuple(map(Setup, self.starts or [""] * len(self.openings), self.openings))

    @property
    def has_starts(self) -> bool:
        """Whether any game may begin at a set position."""
        if self.drawn:
            return any(setup.start for setup in self.drawn)
        return bool(self.starts) and self.fixed_opening is None

    def with_book(self, book: tuple[Setup, ...]) -> "Settings":
        starts, openings = tuple(each.start for each in book), tuple(each.opening for each in book)
        return replace(self, openings=openings, starts=starts if any(starts) else ())

    def as_rules(self) -> "Settings":
        """Without what one friendly asked for."""
        return replace(self, fixed_opening=None, drawn=(), margin=0, odds=0, keep_alive=False)

    @property
    def first_setup(self) -> Setup:
        return self.drawn[0] if self.drawn else Setup("", self.fixed_opening or ())

    def setup_of(self, fixture: Fixture) -> Setup:
        pair, book = fixture.number // 2, self.openings
        if self.drawn:
            return self.drawn[pair % len(self.drawn)]
        if self.fixed_opening is not None or pair == 0 or not book:
            return Setup("", self.fixed_opening or ())
        index = nth_distinct(len(book), pair - 1, self.seed, fixture.group, "opening")
        return Setup(self.starts[index] if self.starts else "", book[index])

    def seed_of(self, fixture: Fixture) -> int:
        if self.format == FRIENDLY and fixture.number == 0:
            return self.seed % 2**31  # so that `play --seed` can repeat any stored game
        # In grading, everyone sits the same test.
        label = fixture.group if self.format == GRADING else fixture.match
        return draw(self.seed, label, fixture.number)

    @property
    def takes_late_entries(self) -> bool:
        return self.league_format == "round-robin" or self.format == GRADING

    @property
    def verb(self) -> str:
        """The command that plays its games."""
        return "grade" if self.format == GRADING else "run"


@dataclass(frozen=True)
class Plan:
    settings: Settings
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()  # what was skipped or looked odd, for the user

    def swapped(self) -> "Plan":
        return replace(self, entries=self.entries[::-1])
