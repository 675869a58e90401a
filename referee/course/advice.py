"""What to do about a forfeit, for `check` and for the feedback pages."""

from collections.abc import Iterable

from referee.arena.record import Ending, GameRecord
from referee.games import find_game

_FIXES = {
    Ending.NO_START: "Mend the cause above. Nothing else can be tried until the bot starts.",
    Ending.TIMEOUT: "Search less deeply, or deepen step by step and watch the time left.",
    Ending.ILLEGAL_MOVE: "Return one of the legal moves, {move_form}.",
    Ending.CRASH: "Find the cause by playing from this position. A bot must never exit by itself.",
    Ending.PROTOCOL: "Send exactly the messages of protocol.md, one frame each, and only when due.",
    Ending.LIMIT: "Put a bound on tables, caches, files and workers.",
}
_OWN_BOARD = (
    "It plays well from the initial position, and fails after an opening, as a bot does that keeps "
    "its own board. Read the board that it is given, or rebuild it from all of turn.moves (in a "
    "kit, moves). If the course's handout works this way, the instructor sets openings = false."
)
_LOST_TRACK = (Ending.ILLEGAL_MOVE, Ending.CRASH)


def needs_the_start(games: Iterable[tuple[GameRecord, str]]) -> bool:
    """From each game of a bot, with its colour. A rare position would not fail most openings."""
    failed: dict[bool, list[bool]] = {True: [], False: []}
    for record, color in games:
        failed[bool(record.opening)].append(record.at_fault(color) and record.ending in _LOST_TRACK)
    return (
        failed[False] != [] and not any(failed[False]) and 2 * sum(failed[True]) > len(failed[True])
    )


def fix_for(record: GameRecord, needs_start: bool) -> str:
    if needs_start and record.ending in _LOST_TRACK:
        return _OWN_BOARD
    return _FIXES.get(record.ending, "").format(move_form=find_game(record.game).move_form)
