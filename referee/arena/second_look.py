"""Checks an added game's own code at the end of a game, before the result counts against anyone.

Vetting plays only some games, and may have missed a rare slip.
"""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from referee.arena.traces import innermost_file
from referee.games import CHANCE, AnyGame, History, IllegalMoveError
from referee.games.loading import WHEREABOUTS, FlawError, Whereabouts
from referee.games.vetting.answers import vet_for_bots, vet_outcome, vet_texts

_SECONDS_TO_LOOK, _MOST_WAITING, _LONGEST_PLAYOUT = 5, 100_000, 200


def require_sound(history: History, crashes: Iterable[str], on_idle: Callable[[], None]) -> None:
    """Raises FlawError, or the game's own error. `crashes` are what bots printed as they failed."""
    game = history.game
    if not (where := WHEREABOUTS.get(type(game))):
        return
    vet_texts(game, history.played, game.legal)
    try:
        is_repeatable = _ending(History(game, history.moves, history.start)) == _ending(history)
    except IllegalMoveError:
        is_repeatable = False
    if not is_repeatable:
        advice = "It draws on chance that no record holds, or keeps something outside its position"
        raise FlawError(f"The same moves led to another game. {advice}")
    vet_for_bots(history)
    if history.is_over:
        vet_outcome(game, history.outcome)
    elif any(_is_the_games(innermost_file(trace), where) for trace in crashes):
        _search(game, history.position, on_idle)


def _ending(history: History) -> object:
    return history.outcome if history.is_over else (history.color, sorted(history.legal))


def _is_the_games(file: Path, where: Whereabouts) -> bool:
    return Path(where.folder).name in file.parts or any(map(file.is_relative_to, where.imports))


def _search(game: AnyGame, root: Any, on_idle: Callable[[], None]) -> None:
    """A bot failed inside the game's code. If legal moves can do that too, it is not to blame."""
    random, waiting, end = Random(0), deque([root]), process_time() + _SECONDS_TO_LOOK

    def choices(position: Any) -> list[str]:
        if game.color_to_move(position) == CHANCE:
            return list(game.chances(position)) or [game.roll(position, random)]
        if legal := game.legal(position):
            game.evaluate(position, game.color_to_move(position))
        else:
            game.outcome(position)
        return legal

    while waiting and process_time() < end:
        on_idle()
        nearest, position = waiting.popleft(), root
        for move in choices(nearest):
            if len(waiting) < _MOST_WAITING and process_time() < end:
                waiting.append(game.play(nearest, move))
        for _ in range(_LONGEST_PLAYOUT * (random.random() < 0.1)):
            if process_time() < end and (moves := choices(position)):
                position = game.play(position, random.choice(moves))
