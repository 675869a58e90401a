"""What it takes to referee a game. Positions are immutable, and moves are text."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from referee.games.memo import remembered
from referee.games.naming import GameId, Parameters, checked_parameters
from referee.games.plain import as_plain

PASS = "pass"
CHANCE = "chance"  # in place of a colour, where the dice are to move
VIEW = "view"  # in a turn's state, in place of the position, in a hidden game
START = "start"  # in a turn's state, if the game did not begin at the initial position
MOST_MOVES = 20_000  # then it is drawn, so that no two bots can play for ever
MOST_LEGAL = 50_000
LONGEST_MOVE = 1000
_PLIES_FOR_A_MEAN = 40

P = TypeVar("P")


class Outcome(NamedTuple):
    winner: str | None  # a colour; None for a draw
    score: dict[str, int] | None = None  # by colour; None in a game that keeps no score
    reason: str = ""  # completes "Ada won" or "Ada and Bob drew", like "by checkmate"


class TurnView(NamedTuple):
    """A position as a Python bot sees it."""

    make_position: Callable[[], Any]  # only called if the bot asks for it
    board: Any
    legal_moves: list[Any]
    me: Any
    opponent: Any


class _WithParameters(ABCMeta):
    def __call__(cls: Any, /, **given: Any) -> Any:
        """They are attributes before `__init__` runs, so that it can check and use them."""
        game = cls.__new__(cls)
        game.parameters = checked_parameters(cls.parameters, given)
        vars(game).update(game.parameters)
        game.__init__()
        return game


class Rules(Generic[P], metaclass=_WithParameters):
    name: str
    colors: tuple[str, str]  # the one that moves first comes first
    parameters: Parameters = {}  # the defaults; on an instance, the values in force
    forced_passes: bool = True  # if a colour moves twice running, the other is said to pass
    forfeit_score: int | None = None  # what the opponent of a bot at fault scores
    zero_sum: bool = False  # the scores add up to 0, as chips won and lost do
    plies_a_move: int = 1  # 2 where one move of each colour shares a number
    bridges: tuple[str, ...] = ()  # what `speaks` may be in bot.toml, besides those for any game
    files_digest: str = ""  # the referee sets this, for a game that came as a file or a folder

    def __init_subclass__(cls) -> None:
        """A variant with its own legal moves must not inherit the short cuts around them."""
        super().__init_subclass__()
        for short_cut in ("is_legal", "is_over") if "legal" in vars(cls) else ():
            if short_cut not in vars(cls):
                setattr(cls, short_cut, getattr(Rules, short_cut))

    @abstractmethod
    def initial(self) -> P: ...

    @abstractmethod
    def color_to_move(self, position: P) -> str:
        """One of `colors`, or CHANCE."""

    @abstractmethod
    def legal(self, position: P) -> list[str]:
        """The legal moves of the colour to move: none when the game is over."""

    @abstractmethod
    def play(self, position: P, move: str) -> P:
        """The position after a legal move or an event, and after a pass if that is forced."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome:
        """The result of a game that is over."""

    def is_legal(self, position: P, move: str) -> bool:
        """This and `is_over` are worth writing where listing every move is slow."""
        return move in self.legal(position)

    def is_over(self, position: P) -> bool:
        return self.color_to_move(position) != CHANCE and not self.legal(position)

    def chances(self, position: P) -> Mapping[str, float]:
        """The weight of each event, where CHANCE is to move."""
        return {}

    def roll(self, position: P, random: Random) -> str:
        """One event. Write it in place of `chances` where they are too many to list."""
        # In order, since a dict that was made from a set has another in each process.
        events, weights = zip(*sorted(self.chances(position).items()), strict=True)
        event: str = random.choices(events, weights)[0]
        return event

    def observe(self, position: P, color: str) -> Any:
        """All that this colour may know now, as plain data. A game that has this is hidden."""
        raise NotImplementedError

    def seen_as(self, position: P, move: str, color: str) -> str | None:
        """In a hidden game, what this colour is told of a move or an event from this position."""
        return move if self.color_to_move(position) == color else None

    def guess(self, view: Any, color: str, random: Random) -> P | None:
        """A position that fits the view of the colour to move, for a search."""
        return None

    def tally(self, position: P) -> dict[str, int]:
        """How each colour stands, for an audience."""
        return dict.fromkeys(self.colors, 0)

    def can_win(self, position: P, color: str) -> bool:
        """By any legal moves at all."""
        return True

    def explain_illegal(self, position: P, move: str) -> str:
        """Why the move is not legal."""
        return "That is not legal here."

    def to_wire(self, position: P) -> dict[str, Any]:
        """The keys that describe the position in a `turn` message."""
        with suppress(TypeError):
            return {"position": as_plain(position)}
        return {}

    def from_wire(
        self, state: Mapping[str, Any], legal: Sequence[str], moves: Sequence[str], color: str
    ) -> TurnView | None:
        """With None, a bot gets moves as text, and the `Position` that every game has."""
        return None

    def read_position(self, text: str) -> P | None:
        """None if the text is no kind of position. Raises ValueError if it is a faulty one."""
        return None

    def write_position(self, position: P) -> str:
        """For a game that reads them."""
        raise NotImplementedError

    def plies_before(self, position: P) -> int:
        """Of a position that was read, so that its moves are numbered as its players would."""
        return 0

    def awarded_score(self, winner: str | None) -> dict[str, int] | None:
        """For a result that the board does not give. The winner has the whole score."""
        if (whole := self.forfeit_score) is None:
            return None
        least = -whole * self.zero_sum
        if winner is None:
            return dict.fromkeys(self.colors, (whole + least) // 2)
        return {color: whole if color == winner else least for color in self.colors}

    def other(self, color: str) -> str:
        return self.colors[color == self.colors[0]]

    def defines(self, *methods: str) -> bool:
        """Whether this game has its own way of doing any of them."""
        return any(sum(name in vars(c) for c in type(self).__mro__) > 1 for name in methods)

    @cached_property
    def has_chance(self) -> bool:
        return self.defines("chances", "roll")

    @cached_property
    def is_hidden(self) -> bool:
        return self.defines("observe")

    @property
    def has_luck(self) -> bool:
        """Whether there is anything that a bot must not know beforehand."""
        return self.has_chance or self.is_hidden

    @cached_property
    def has_tally(self) -> bool:
        return self.defines("tally")

    @cached_property
    def title(self) -> str:
        """As it is written inside a sentence."""
        return self.name

    @cached_property
    def has_quick_end(self) -> bool:
        """Whether `is_over` does without listing the moves."""
        return type(self).is_over is not Rules.is_over

    @cached_property
    def typical_plies(self) -> int:
        plies: int = remembered(self.game_id, "typical plies", self._mean_plies)
        return plies

    def _mean_plies(self) -> int:
        """Of one random game, or of several if they are short."""
        random, plies, games = Random(0), 0, 0
        while plies + games < _PLIES_FOR_A_MEAN:
            position, games = self.initial(), games + 1
            for _ in range(MOST_MOVES):
                if self.color_to_move(position) == CHANCE:
                    position = self.play(position, self.roll(position, random))
                elif legal := sorted(self.legal(position)):
                    position, plies = self.play(position, random.choice(legal)), plies + 1
                else:
                    break
        return max(round(plies / games), 1)

    @property
    def game_id(self) -> GameId:
        defaults = type(self).parameters
        changed = {key: value for key, value in self.parameters.items() if value != defaults[key]}
        return GameId.of(self.name, self.files_digest, changed)
