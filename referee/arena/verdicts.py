"""How a game's end becomes points, a score and a sentence."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.arena.adjudication import adjudicate, awarded
from referee.arena.record import BOTH, Ending, MoveRecord, Readings
from referee.arena.spec import Limits
from referee.games import AnyGame, History, Outcome
from referee.text import score_line

WHAT_IT_DID = {
    Ending.RESIGNED: "resigned",
    Ending.TIMEOUT: "lost on time",
    Ending.ILLEGAL_MOVE: "made an illegal move",
    Ending.CRASH: "crashed",
    Ending.NO_START: "did not start",
    Ending.PROTOCOL: "broke the protocol",
    Ending.LIMIT: "passed a limit",
}
_LIKE_A_MOVE = re.compile(r"(?a)([a-z]\d\d?){1,2}[a-z]?|\d\d?|\(-?\d{1,3}, -?\d{1,3}\)|pass")


class Forfeit(Exception):
    """A bot has lost by its own fault. The reason completes "NAME crashed at move 7: "."""

    def __init__(
        self, ending: Ending, reason: str = "", readings: Readings | None = None, move: str = ""
    ) -> None:
        self.move = shown_move(move)
        self.ending = ending
        self.reason = reason
        self.readings = readings or {}

    def sentence(self, name: str, move_number: int | None) -> str:
        when = f" at move {move_number}" if move_number else ""
        reason = f": {self.reason}" if self.reason else ""
        return full_stop(f"{name} {WHAT_IT_DID[self.ending]}{when}{reason}")


def shown_move(text: str) -> str:
    """A bot's illegal move, if it is not words that the bot chose for the class to read."""
    return text.lower() if _LIKE_A_MOVE.fullmatch(text.lower()) else ""


class Result(NamedTuple):
    winner: str | None
    points: dict[str, float]
    score: dict[str, int] | None
    reason: str


def result_of(history: History, fault: str | None, ruled: Outcome | None = None) -> Result:
    game = history.game
    outcome = ruled or (_forfeited(game, fault) if fault else history.outcome)
    shared = 0.5 if outcome.winner is None and fault != BOTH else 0
    points = {color: 1 if color == outcome.winner else shared for color in game.colors}
    return Result(outcome.winner, points, outcome.score, outcome.reason)


def ruled_outcome(
    history: History, moves: Sequence[MoveRecord], ending: Ending, limits: Limits
) -> Outcome | None:
    """Where one of the limits' optional rules decides the game."""
    game = history.game
    if ending is Ending.FINISHED:
        return None if history.is_over else adjudicate(game, moves, limits)
    if ending is Ending.TIMEOUT and limits.timeout_draws:
        can_win = game.can_win(history.position, game.colors[1 - history.seat])
        return None if can_win else awarded(game, None, "by a timeout against too little material")
    return None


def _forfeited(game: AnyGame, fault: str) -> Outcome:
    if fault == BOTH:
        score = game.awarded_score(game.colors[0])
        return Outcome(None, score and dict.fromkeys(game.colors, min(score.values())))
    return awarded(game, next(color for color in game.colors if color != fault))


def finished_sentence(result: Result, names: Mapping[str, str]) -> str:
    score = result.score or {}
    winner_first = [score[color] for color in sorted(score, key=lambda c: c != result.winner)]
    margin = f" {score_line(*winner_first)}" if score else ""
    how = f"{margin} {result.reason}".rstrip()
    if result.winner:
        return f"{names[result.winner]} won{how}."
    return f"{' and '.join(names.values())} drew{how}."


def full_stop(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else text + "."


def seconds(duration: float, allowed: float) -> str:
    """With as many digits as a limit of this size calls for."""
    return f"{duration:.{2 if allowed >= 0.5 else 3}f} s"
