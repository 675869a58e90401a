"""A turn for a student's own tests, with no process and no referee."""

from copy import deepcopy
from os import PathLike
from random import Random
from typing import Any

from referee.entries.game_files import choose_game
from referee.errors import InputError
from referee.games import DEFAULT_GAME
from referee.games.openings import parse_opening, parse_setup
from referee.sdk.follower import Follower
from referee.sdk.stopwatch import Stopwatch, fair_share
from referee.sdk.turn import Turn


def make_turn(
    moves: str = "",
    *,
    position: str | None = None,
    game: str | PathLike[str] = DEFAULT_GAME,
    options: dict[str, Any] | None = None,
    move_time: float = 1.0,
    bank: float = 0.0,
) -> Turn:
    """What `find_best_move` is given after these moves, like "f5d6c3" or "e4 e5 Nf3".

    Its `time_left()` counts down from this call, by the wall clock. Nothing stops a slow search.
    """
    if not isinstance(moves, str):
        raise InputError(f'`moves` is {moves!r}, and should be text, like "f5d6c3".')
    rules = choose_game(game)
    start = parse_setup(rules, position, None).start
    history = parse_opening(rules, moves, "`moves`", start)
    history.settle(Random(0))
    if history.is_over:
        raise InputError("These moves end the game, so no bot is asked for another.")
    follower = Follower(rules, history.color, start)
    follower.take(history.told(), are_new=False)
    share = bank and fair_share(bank, len(follower.moves), rules.typical_plies)
    stopwatch = Stopwatch(move_time * 1000, bank, share)
    own = deepcopy(options or {})
    return Turn(
        follower,
        history.to_wire(),
        history.legal,
        own,
        start="" if rules.is_hidden else start,
        stopwatch=stopwatch,
        opponent_bank=bank,
        info={},
    )
