"""Checks a results folder against the rules, trusting nothing in it that can be recomputed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from referee.arena import BOTH, Ending, GameRecord, Limits, to_ms
from referee.arena.bank import bank_ms_after, bank_ms_of
from referee.arena.evidence import doubt_about_limit, doubt_about_time
from referee.arena.verdicts import result_of, ruled_outcome
from referee.entries import Entry
from referee.entries.game_files import copy_problem
from referee.entries.snapshots import snapshot_problem
from referee.errors import InputError
from referee.games import CHANCE, History, IllegalMoveError
from referee.games.luck import Dice
from referee.text import counted
from referee.tournament.contest import Contest
from referee.tournament.on_cluster import split_pairs
from referee.tournament.results.checksums import LOGS, Finding, StoredItem
from referee.tournament.results.folders import find_results
from referee.tournament.results.store import BAD_VALUE, Store
from referee.tournament.results.stored_game import GameSummary, StoredGame
from referee.tournament.standings import Standing

_ROUNDING_MS = 0.001
_DOUBTS = {
    Ending.TIMEOUT: ("on time", doubt_about_time),
    Ending.LIMIT: ("for a limit", doubt_about_limit),
}
_NOUNS = {
    "settings": ("row of settings", "rows of settings"),
    "entries": ("entry", "entries"),
    "runs": ("run", "runs"),
    "rulings": ("ruling", "rulings"),
    "games": ("game", "games"),
    LOGS: ("log", "logs"),
}
_DIFFERENCES = {
    Finding.CHANGED: "has been changed since it was stored",
    Finding.GONE: "was stored, and is gone",
    Finding.ADDED: "has no checksum: it was added by hand, or by an earlier release",
}


class Verification(NamedTuple):
    differences: tuple[str, ...]
    unchecked: str  # what is too old to have checksums, in words
    runs: list[dict[str, Any]]
    limits: Limits
    split_pairs: int
    games: int
    snapshots: int
    rulings: int


def verify_results(results: Path) -> Verification:
    with Store(find_results(results)) as store:
        findings, found = store.findings(), list[str]()
        try:
            found += differences(store, findings)
        except BAD_VALUE:
            if not found:
                raise
            found.append("A changed value cannot be used, so the rest was not checked.")
        return Verification(
            differences=tuple(found),
            unchecked=unchecked(findings),
            runs=store.runs(),
            limits=store.settings.limits,
            split_pairs=split_pairs(store),
            games=len(store.summaries()),
            snapshots=len({bot.snapshot_name for bot in store.every_bot()}),
            rulings=len(store.rulings()),
        )


def differences(store: Store, findings: dict[StoredItem, Finding]) -> Iterator[str]:
    """A sentence for each thing that differs. The findings are the store's."""
    summaries, rulings = store.summaries(), store.rulings()
    stored_ids = {summary.id for summary in summaries}
    gone = {  # ids are never skipped, so this needs no checksums
        StoredItem("games", game_id): Finding.GONE
        for game_id in range(1, max(store.last_id_given(), *stored_ids, 0) + 1)
        if game_id not in stored_ids and not any(store.games(game_id, game_id))
    }
    yield from _name_differences(store, findings | gone)
    yield from check_snapshots(store, store.every_bot())
    yield from filter(None, [copy_problem(store.settings.game, store.folder)])
    periods: list[list[GameSummary]] = [[] for _ in range(len(rulings) + 1)]
    shown = Contest(store, only=rulings)
    for summary in summaries:
        if summary.rulings in range(len(periods)):
            periods[summary.rulings].append(summary)
            with suppress(InputError):  # a friendly reads the record, whose damage is named below
                shown.add_game(summary)
        else:
            yield f"Game {summary.id} was played under ruling {summary.rulings}, which is gone."
    # Each game must have been due under the rulings of its own time.
    checked: list[GameSummary] = []
    for count, games in enumerate(periods):
        recomputed = Contest(store, only=rulings[:count])
        kept = rulings[count].kept if count < len(rulings) else None
        for summary in checked if games or kept != () else ():
            recomputed.add_game(summary)
        for summary in games:
            problems, rightful = _check_stored(recomputed, summary)
            yield from (f"Game {summary.id}: {problem}." for problem in problems)
            if rightful and recomputed.add_game(rightful):
                checked.append(rightful)
        if kept and kept != recomputed.format.pairings()[: len(kept)]:
            yield f"Ruling {count + 1} keeps rounds that were not paired that way."
    yield from _compare_placings(shown.standings(), recomputed.standings())


def unchecked(findings: dict[StoredItem, Finding]) -> str:
    """What has no checksums to compare with, in words; or nothing."""
    places = Counter(item.place for item in findings if findings[item] is Finding.UNCHECKED)
    return ", ".join(
        "the settings" if place == "settings" else counted(count, *_NOUNS[place])
        for place, count in places.items()
    )


def _name_differences(store: Store, findings: dict[StoredItem, Finding]) -> Iterator[str]:
    names = {StoredItem("settings", 1): "The row of settings (rules and prizes)"}
    for position, entry in store.entries_by_position().items():
        names[StoredItem("entries", position)] = f"The entry {entry.id}"
    for item, finding in findings.items():
        if finding in _DIFFERENCES:
            name = names.get(item) or f"{_NOUNS[item.place][0].capitalize()} {item.key}"
            yield f"{name} {_DIFFERENCES[finding]}."


def _check_stored(contest: Contest, summary: GameSummary) -> tuple[list[str], GameSummary | None]:
    """What is wrong with a game, and the result that its moves lead to."""
    problems: list[str] = []
    try:
        game = contest.store.game(summary.id)
        rightful = _check_game(contest, game, problems).summary
        if game.summary != summary:
            problems.append("the result that the standings count is not that of its record")
    except (InputError, *BAD_VALUE):
        return ["its record is damaged"], None
    return problems, rightful


def check_snapshots(store: Store, bots: Iterable[Entry]) -> Iterator[str]:
    for entry in {bot.snapshot_name: bot for bot in bots}.values():
        if problem := snapshot_problem(store.snapshot(entry), entry.digest):
            yield f"The snapshot of {entry.id} {problem}"


def _check_game(contest: Contest, game: StoredGame, problems: list[str]) -> StoredGame:
    record, fixture = game.record, game.fixture
    if not contest.format.is_due(fixture):
        problems.append(f"{fixture.first} against {fixture.second} was not due in {fixture.match}")
    start, opening = contest.settings.setup_of(fixture)
    for what, stored, expected in (
        ("players are", tuple(record.players.values()), fixture[2:]),
        ("game is", record.game, contest.settings.game),
        ("start is", record.start, start),
        ("opening is", record.opening, opening),
        ("seed is", record.seed, contest.seed_of(fixture)),
    ):
        if stored != expected:
            problems.append(f"its {what} {stored}, and should be {expected}")
    try:
        history = History(contest.game, record.all_moves, start)
    except IllegalMoveError as error:
        problems.append(str(error).rstrip("."))
        return game
    ruled = ruled_outcome(history, record.moves, record.ending, contest.settings.limits)
    problems += _check_moves(contest, game, History(contest.game, record.opening, start))
    problems += _check_ending(contest, record, history, history.is_over or bool(ruled))
    if not (record.fault or history.is_over or ruled):
        return game
    result = result_of(history, record.fault, ruled)._asdict()
    for key, expected_value in result.items():
        if (stored_value := getattr(record, key)) != expected_value:
            problems.append(f"`{key}` is {stored_value}, and the moves give {expected_value}")
    return replace(game, record=replace(record, **result))


def _check_moves(contest: Contest, game: StoredGame, history: History) -> Iterator[str]:
    record, dice = game.record, Dice(contest.luck_of(game.fixture), contest.settings.events)
    limits_of = {color: contest.limits_of(entry) for color, entry in record.players.items()}
    banks_ms = {color: to_ms(limits.bank) for color, limits in limits_of.items()}
    for move in record.moves:
        number, color = history.move_number, history.color
        if history.is_chance and not move.is_forced:
            if (move.color, move.move) != (CHANCE, event := dice.next_event(history)):
                yield f"before move {number}, chance gave {event!r}, and not {move.move!r}"
            history.push(move.move)
            continue
        if not move.is_forced and not contest.entries[record.players[color]].program.guest:
            limits = limits_of[color]
            limit_ms = 1000 * (limits.move_time + limits.grace) + banks_ms[color]
            if not 0 <= move.ms <= limit_ms + _ROUNDING_MS:
                yield f"move {number} took {move.ms} ms, and the limit was {limit_ms:g} ms"
            banks_ms[color] = bank_ms_after(banks_ms[color], move.ms, limits)
        if move.color == record.remote:  # only the other machine knows what was transit
            banks_ms[move.color] = move.bank_ms
        if not move.is_forced and move.color != color:
            yield f"move {number} is given to {move.color}, but {color} was to move"
        elif move.bank_ms != (due := banks_ms.get(move.color)):
            yield f"move {number} leaves {move.bank_ms} ms in the bank, and the times give {due}"
            banks_ms[move.color] = move.bank_ms
        if move.is_forced:
            continue
        history.push(move.move)
    if record.moves and record.all_moves != history.moves:
        yield "a pass is missing"


def _check_ending(
    contest: Contest, record: GameRecord, history: History, is_over: bool
) -> Iterator[str]:
    ending, fault = record.ending, record.fault
    at_start = not record.moves and ending in (Ending.NO_START, Ending.PROTOCOL, Ending.LIMIT)
    if ending == Ending.FINISHED:
        if fault or not is_over:
            yield "it is marked as finished, but " + ("has a fault" if fault else "is not over")
    elif fault not in (*record.players, BOTH):
        yield f"it ends in {ending}, but is nobody's fault"
    elif not at_start and (ending == Ending.NO_START or history.is_over or fault != history.color):
        yield f"{fault} is blamed for {ending}, which it cannot have caused at that point"
    elif ending in _DOUBTS:
        cause, doubt_about = _DOUBTS[ending]
        limits = contest.limits_of(record.players.get(fault, ""))
        limits = limits.with_only(limits.move_time + bank_ms_of(fault, record.moves, limits) / 1000)
        doubts = [doubt_about(evidence, limits) for evidence in record.evidence]
        for doubt in filter(None, doubts or ["it has no evidence"]):
            yield f"it was lost {cause}, but {doubt}"


def _compare_placings(shown: list[Standing], recomputed: list[Standing]) -> Iterator[str]:
    def describe(row: Standing) -> str:
        place = f"place {row.placing.place}" if row.placing.place else "no place yet"
        return f"{place} and {row.prize:g} points"

    rightful = {row.entry.id: describe(row) for row in recomputed}
    for row in shown:
        if describe(row) != (due := rightful[row.entry.id]):
            yield f"{row.entry.id} is shown with {describe(row)}; the games give {due}."
