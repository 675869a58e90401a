"""Checks a results folder against the rules, trusting nothing in it that can be recomputed."""

from collections.abc import Iterator
from dataclasses import replace

from referee.arena.clock import wall_cap_for
from referee.arena.record import BOTH, Ending, GameRecord
from referee.arena.verdicts import result_of
from referee.errors import InputError
from referee.games import PASS, History, IllegalMoveError
from referee.tournament.contest import Contest, Standing
from referee.tournament.snapshots import digest_of, list_files
from referee.tournament.store import GameSummary, Store, StoredGame

_ROUNDING_MS = 0.001


def audit(store: Store) -> Iterator[str]:
    """A sentence for each thing that differs."""
    yield from _check_snapshots(store)
    summaries, rulings = store.summaries(), store.rulings()
    stored_ids = {summary.id for summary in summaries}
    for game_id in range(1, max(store.last_id_given(), *stored_ids, 0) + 1):
        if game_id not in stored_ids and not any(store.games(game_id, game_id)):
            yield f"Game {game_id} was stored, and is gone."
    periods: list[list[GameSummary]] = [[] for _ in range(len(rulings) + 1)]
    shown = Contest(store, only=rulings)
    for summary in summaries:
        if summary.rulings in range(len(periods)):
            periods[summary.rulings].append(summary)
            shown.take_in(summary)
        else:
            yield f"Game {summary.id} was played under ruling {summary.rulings}, which is gone."
    # Each game must have been due under the rulings of its own time.
    checked: list[GameSummary] = []
    for count, games in enumerate(periods):
        recomputed = Contest(store, only=rulings[:count])
        kept = rulings[count].kept if count < len(rulings) else None
        for summary in checked if games or kept != () else ():
            recomputed.take_in(summary)
        for summary in games:
            problems, rightful = _check_stored(recomputed, summary)
            yield from (f"Game {summary.id}: {problem}." for problem in problems)
            if rightful and recomputed.take_in(rightful):
                checked.append(rightful)
        if kept and kept != recomputed.format.pairings()[: len(kept)]:
            yield f"Ruling {count + 1} keeps rounds that were not paired that way."
    yield from _compare_placings(shown.standings(), recomputed.standings())


def _check_stored(contest: Contest, summary: GameSummary) -> tuple[list[str], GameSummary | None]:
    """What is wrong with a game, and the result that its moves lead to."""
    problems: list[str] = []
    try:
        game = contest.store.game(summary.id)
        rightful = _check_game(contest, game, problems).summary
        if game.summary != summary:
            problems.append("the result that the standings count is not that of its record")
    except (InputError, TypeError, KeyError, ValueError, AttributeError):
        return ["its record is damaged"], None
    return problems, rightful


def _check_snapshots(store: Store) -> Iterator[str]:
    for entry in {bot.snapshot_name: bot for bot in store.every_bot()}.values():
        snapshot = store.snapshot(entry)
        try:
            # Git and some archivers drop a folder that is empty.
            if digest_of(list_files(snapshot) if snapshot.exists() else {}) != entry.digest:
                change = "has been changed" if snapshot.exists() else "is missing"
                yield f"The snapshot of {entry.id} {change}: {snapshot}"
        except InputError as error:
            yield f"The snapshot of {entry.id} cannot be checked: {error}."


def _check_game(contest: Contest, game: StoredGame, problems: list[str]) -> StoredGame:
    record, fixture = game.record, game.fixture
    if not contest.format.is_due(fixture):
        problems.append(f"{fixture.first} against {fixture.second} was not due in {fixture.match}")
    for what, stored, expected in (
        ("players are", tuple(record.players.values()), fixture[2:]),
        ("opening is", record.opening, contest.opening(fixture)),
        ("seed is", record.seed, contest.seed(fixture)),
    ):
        if stored != expected:
            problems.append(f"its {what} {stored}, and should be {expected}")
    try:
        history = History(contest.game, record.all_moves)
    except IllegalMoveError as error:
        problems.append(str(error).rstrip("."))
        return game
    problems += [*_check_moves(contest, record), *_check_ending(contest, record, history)]
    if not (record.fault or history.is_over):
        return game
    result = result_of(history, record.fault)._asdict()
    for key, expected_value in result.items():
        if (stored_value := getattr(record, key)) != expected_value:
            problems.append(f"`{key}` is {stored_value}, and the moves give {expected_value}")
    return replace(game, record=replace(record, **result))


def _limit_ms(contest: Contest) -> float:
    return 1000 * (contest.settings.limits.move_time + contest.settings.limits.grace)


def _check_moves(contest: Contest, record: GameRecord) -> Iterator[str]:
    history = History(contest.game, record.opening)
    for move in record.moves:
        if move.move == PASS:
            continue
        number = history.move_number
        is_timed = not contest.entries[record.players[history.color]].program.guest
        if move.color != history.color:
            yield f"move {number} is given to {move.color}, but {history.color} was to move"
        if is_timed and not 0 <= move.ms <= _limit_ms(contest) + _ROUNDING_MS:
            yield f"move {number} took {move.ms} ms, and the limit was {_limit_ms(contest):g} ms"
        history.push(move.move)
    if record.moves and record.all_moves != history.moves:
        yield "a pass is missing"


def _check_ending(contest: Contest, record: GameRecord, history: History) -> Iterator[str]:
    ending, fault = record.ending, record.fault
    at_start = not record.moves and ending in (Ending.NO_START, Ending.PROTOCOL, Ending.LIMIT)
    if ending == Ending.FINISHED:
        if fault or not history.is_over:
            yield "it is marked as finished, but " + ("has a fault" if fault else "is not over")
    elif fault not in (*record.players, BOTH):
        yield f"it ends in {ending}, but is nobody's fault"
    elif not at_start and (ending == Ending.NO_START or history.is_over or fault != history.color):
        yield f"{fault} is blamed for {ending}, which it cannot have caused at that point"
    elif ending == Ending.TIMEOUT:
        limit = _limit_ms(contest)
        wall_cap = 1000 * wall_cap_for(limit / 1000)
        if not any(
            e.used_ms >= limit - _ROUNDING_MS or e.wall_ms > wall_cap for e in record.evidence
        ):
            yield f"it was lost on time, but no move is recorded as over {limit:g} ms"


def _compare_placings(shown: list[Standing], recomputed: list[Standing]) -> Iterator[str]:
    def describe(row: Standing) -> str:
        place = f"place {row.placing.place}" if row.placing.place else "no place yet"
        return f"{place} and {row.prize:g} points"

    rightful = {row.entry.id: describe(row) for row in recomputed}
    for row in shown:
        if describe(row) != (due := rightful[row.entry.id]):
            yield f"{row.entry.id} is shown with {describe(row)}; the games give {due}."
