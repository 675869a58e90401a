"""A turn for a student's own tests, with no process and no referee."""

from copy import deepcopy
from typing import Any

from referee.errors import InputError
from referee.games import DEFAULT_GAME, find_game
from referee.games.openings import parse_opening, parse_setup
from referee.sdk.stopwatch import Stopwatch, fair_share
from referee.sdk.turn import Turn


def make_turn(
    moves: str = "",
    *,
    position: str | None = None,
    game: str = DEFAULT_GAME,
    options: dict[str, Any] | None = None,
    move_time: float = 1.0,
    bank: float = 0.0,
) -> Turn:
    """What `find_best_move` is given after these moves, like "f5d6c3" or "e4 e5 Nf3".

    Its `time_left()` counts down from this call, by the wall clock. Nothing stops a slow search.
    """
    if not isinstance(moves, str):
        raise InputError(f'`moves` is {moves!r}, and should be text, like "f5d6c3".')
    rules = find_game(game)
    start = parse_setup(rules, position, None).start
    history = parse_opening(rules, moves, "`moves`", start)
    if history.is_over:
        raise InputError("These moves end the game, so no bot is asked for another.")
    played = list(history.moves)
    view = rules.from_wire(history.to_wire(), history.legal, played, history.color)
    share = fair_share(bank, len(played), rules.typical_plies)
    stopwatch = Stopwatch(move_time * 1000, bank, share)
    own = deepcopy(options or {})
    return Turn(view, played, own, start=start, stopwatch=stopwatch, opponent_bank=bank, info={})
