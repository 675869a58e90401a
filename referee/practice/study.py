"""The depth study: how much deeper must a bot search to beat itself, and what does that cost?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from referee.arena import BotSpec, Ending, GameRecord, GameSpec, Limits, MoveRecord, answer_to
from referee.entries import Entry
from referee.entries.make_entries import built_in_entry
from referee.errors import InputError
from referee.execution import Executor, play_all
from referee.formats.lots import draw, nth_distinct
from referee.games import AnyGame, History, find_game
from referee.games.luck import derived
from referee.games.openings import Opening
from referee.reporter import Reporter
from referee.tournament.config.plan import Overrides, plan_trial
from referee.tournament.session import RunOptions
from referee.tournament.workbench import Workbench, open_practice

POSITIONS = 6
_FIRST_TRY_SECONDS = 10
_GAMES_TRIED = 10  # for each position


class StudyError(Exception):
    """The bot cannot be studied. The message says why."""


@dataclass(frozen=True)
class StudyOptions:
    depth: int
    max_depth: int
    openings: int
    longest_move: float
    compare: dict[str, Any]  # other options, whose cost is measured beside the bot's own


class Cost(NamedTuple):
    """Means over the same few positions."""

    nodes: float | None  # None if the bot does not report them
    seconds: float


class Duel(NamedTuple):
    opening: Opening
    deeper: int
    deeper_color: str
    deeper_starts: bool
    record: GameRecord

    @property
    def is_won(self) -> bool:
        return self.record.winner == self.deeper_color and self.record.fault is None

    def nodes(self, of_deeper: bool) -> float | None:
        return _nodes(
            [m for m in self.record.played if (m.color == self.deeper_color) == of_deeper]
        )


@dataclass
class Study:
    entry: Entry
    question: StudyOptions
    openings: list[Opening]
    positions: int  # in which costs are measured; with none, over a whole game against `sample`
    costs: dict[int, Cost] = field(default_factory=dict)
    compared_costs: dict[int, Cost] = field(default_factory=dict)
    duels: list[Duel] = field(default_factory=list)
    winning_depths: dict[Opening, int] = field(default_factory=dict)
    legal_moves: float = 0  # the mean number, over every position of the duels


def run_study(
    bot: str, overrides: Overrides, question: StudyOptions, options: RunOptions, reporter: Reporter
) -> tuple[Study, Path]:
    """With the folder for its report."""
    _, plan = plan_trial([bot], overrides)
    if len(plan.entries) > 1:
        raise InputError(f"{bot} stands for {len(plan.entries)} bots. Name one.")
    if (folder := options.out or Path(f"{plan.entries[0].id}.study")).is_file():
        raise InputError(f"{folder} is a file. --out names a folder, for the report and its plot.")
    if question.max_depth <= question.depth:
        raise InputError(f"--max-depth must be more than --depth, which is {question.depth}.")
    game = find_game(plan.settings.game)
    if game.is_hidden and not game.defines("guess") and plan.entries[0].built_in:
        raise InputError(f"{game.title} has no `guess`, so {bot} does not search, at any depth.")
    reporter.tell(*plan.notes)
    with open_practice(plan, options.jobs, reporter) as (bench, pool):
        return _StudyRun(bench, plan.entries[0], question, pool, reporter.begin).run(), folder


class _StudyRun:
    def __init__(
        self,
        bench: Workbench,
        entry: Entry,
        question: StudyOptions,
        executor: Executor,
        tell: Callable[[str], None],
    ) -> None:
        self._bench = bench
        self._bot = bench.bot(entry)
        self._executor = executor
        self._tell = tell
        self._limits = replace(bench.settings.limits.with_only(question.longest_move), untimed=True)
        book = [opening for start, opening in bench.settings.openings.book if not start]
        self._positions = _middle_games(bench.game) if book else []
        seed = bench.settings.seed
        if book == [()]:  # no opening goes past an event, and chance moves first
            book = _first_moves(bench.game, question.openings)
        count = min(question.openings - 1, len(book))
        openings = [(), *(book[nth_distinct(len(book), n, seed, "study")] for n in range(count))]
        self._study = Study(entry, question, openings, len(self._positions))

    def run(self) -> Study:
        study, question = self._study, self._study.question
        self._tell("Finding out whether it obeys `depth`")
        self._require_depth_option()
        undecided = list(study.openings)
        for deeper in range(question.depth + 1, question.max_depth + 1):
            if undecided:
                self._tell(f"Depth {question.depth} against {deeper}: {2 * len(undecided)} games")
                undecided = self._duel(undecided, deeper)
        deepest = max(duel.deeper for duel in study.duels)
        self._tell(f"Measuring the cost of depths 1 to {deepest}")
        study.costs = self._costs(deepest, {})
        study.compared_costs = self._costs(deepest, question.compare) if question.compare else {}
        study.legal_moves = fmean(n for duel in study.duels for n in self._choices(duel.record))
        return study

    def _at_depth(self, depth: int, options: dict[str, Any]) -> BotSpec:
        name = f"{self._bot.name} at depth {depth}"
        return replace(self._bot, name=name, options=self._bot.options | options | {"depth": depth})

    def _play(self, specs: Sequence[GameSpec]) -> list[GameRecord]:
        """A move past the time cap is a finding. Any other fault ends the study."""
        records = play_all(self._executor, specs)
        for record in records:
            if record.ending not in (Ending.FINISHED, Ending.RESIGNED, Ending.TIMEOUT):
                raise StudyError(f"{record.detail}\nMend that first: `referee check` will help.")
        return records

    def _search(self, bot: BotSpec, limits: Limits) -> list[MoveRecord] | None:
        """Its move in each of the positions; None if one took too long."""
        if not self._positions:
            opponent = self._bench.bot(built_in_entry(self._bench.game, "sample"))
            spec = self._bench.spec(bot, opponent, (), limits)
            (record,) = self._play([spec])
            is_late = record.ending == Ending.TIMEOUT
            return (
                None
                if is_late
                else record.moves_by(self._bench.game.colors[spec.bots.index(bot)]) or None
            )
        specs = [self._bench.question(bot, position, limits) for position in self._positions]
        moves: list[MoveRecord | None] = []
        for batch in (specs[:1], specs[1:]):  # one first, so that a hopeless wait is made once
            moves += (answer.move for answer in map(answer_to, batch, self._play(batch)))
            if None in moves:
                return None
        return list(filter(None, moves))

    def _require_depth_option(self) -> None:
        if not (self._positions or _middle_games(self._bench.game)):
            return  # the game is too short for depth to show
        cap = min(self._limits.move_time, _FIRST_TRY_SECONDS)
        shallow = self._search(self._at_depth(1, {}), replace(self._limits, move_time=cap))
        if shallow is None:
            sign = f"at depth 1, with no clock, it gave no move in {cap:g} s"
        elif (deep := self._search(self._at_depth(3, {}), self._limits)) is None or not (
            sign := _sign_of_ignoring(shallow, deep)
        ):
            return
        raise StudyError(
            f"{self._bot.name} ignores the option `depth`: {sign}. Make it search to exactly that "
            'depth: turn.options.get("depth") in Python, and the kit\'s option("depth") otherwise.'
        )

    def _duel(self, openings: list[Opening], deeper: int) -> list[Opening]:
        """Returns the openings that need a wider gap."""
        study = self._study
        base, deep = self._at_depth(study.question.depth, {}), self._at_depth(deeper, {})
        orders = {True: (deep, base), False: (base, deep)}
        games = [
            (opening, starts, self._with_same_luck(self._bench.spec(*bots, opening, self._limits)))
            for opening in openings
            for starts, bots in orders.items()
        ]
        records = self._play([spec for *_, spec in games])
        duels = [
            Duel(opening, deeper, self._bench.game.colors[spec.bots.index(deep)], starts, record)
            for (opening, starts, spec), record in zip(games, records, strict=True)
        ]
        study.duels += duels
        for opening in openings:
            if all(duel.is_won for duel in duels if duel.opening == opening):
                study.winning_depths[opening] = deeper
        if any(record.ending == Ending.TIMEOUT for record in records):
            return []  # deeper still would take longer still
        return [opening for opening in openings if opening not in study.winning_depths]

    def _with_same_luck(self, spec: GameSpec) -> GameSpec:
        """For every game from this opening, so that only the depths differ."""
        return replace(spec, luck=derived(str(spec.seed), *spec.opening))

    def _costs(self, deepest: int, options: dict[str, Any]) -> dict[int, Cost]:
        costs = {}
        for depth in range(1, deepest + 1):
            if (moves := self._search(self._at_depth(depth, options), self._limits)) is None:
                break
            nodes = _nodes(moves)
            costs[depth] = Cost(nodes and nodes / len(moves), fmean(m.ms for m in moves) / 1000)
        return costs

    def _choices(self, record: GameRecord) -> list[int]:
        choices = [len(history.legal) for history, _ in record.replay()]
        return choices or [len(record.history().legal)]


def _first_moves(game: AnyGame, count: int) -> list[Opening]:
    histories = [History(game) for _ in range(count)]
    for number, history in enumerate(histories):
        history.push_random(Random(draw(0, "study opening", number)))
    return sorted({history.as_opening() for history in histories if not history.is_over})


def _middle_games(game: AnyGame) -> list[Opening]:
    """Each is the last, up to its point in a random game, that leaves something to search."""
    found: list[Opening] = []
    for number in range(POSITIONS * _GAMES_TRIED):
        history, random, chosen = History(game), Random(draw(0, "study", number)), None
        history.settle(random)
        while not history.is_over and history.plies <= game.typical_plies * (3 + len(found)) // 12:
            chosen = len(history.moves) if _needs_a_search(history) else chosen
            history.push_random(random)
        if chosen is not None:
            found.append(History(game, history.moves[:chosen]).as_opening())
        if len(found) == POSITIONS:
            break
    return found


def _needs_a_search(history: History) -> bool:
    """A bot may rightly stop at depth 1 if it has one move, or can end the game at once."""
    game, moves = history.game, history.legal
    ends = (game.is_over(game.play(history.position, move)) for move in moves[:100])
    return len(moves) > 1 and not any(ends)


def _nodes(moves: Sequence[MoveRecord]) -> float | None:
    return sum(max(move.info.get("nodes", 0), 0) for move in moves) or None


def _sign_of_ignoring(shallow: list[MoveRecord], deep: list[MoveRecord]) -> str:
    """From its moves at depths 1 and 3."""
    few, many = _nodes(shallow), _nodes(deep)
    if few and many:
        is_alike = many < 1.5 * few
        return (
            f"it searched {few:,.0f} nodes at depth 1, and {many:,.0f} at depth 3"
            if is_alike
            else ""
        )
    quick, slow = (fmean(move.ms for move in moves) for moves in (shallow, deep))
    if quick > 200 and slow < 1.5 * quick:
        return f"a move took {quick / 1000:.1f} s at depth 1, and {slow / 1000:.1f} s at depth 3"
    is_alike = [move.move for move in shallow] == [move.move for move in deep]
    alike = f"it chose the same moves at depths 1 and 3 in all {len(deep)} positions"
    return alike if is_alike else ""
