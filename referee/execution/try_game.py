"""Every Python bot's process loads the game, so a game that fails there would fail them all."""

from dataclasses import replace
from pathlib import Path
from random import Random

from referee.arena import NOBODY, BotSpec, GameSpec, Limits, Program
from referee.errors import GameError
from referee.execution.executor import Executor
from referee.execution.trials import ask, carry_out
from referee.games import History, find_game
from referee.games.loading import WHEREABOUTS
from referee.places import BUILT_IN_BOTS

_BOT = BotSpec("random", "random", BUILT_IN_BOTS / "any" / "random", Program(source="bot.py"))


def try_game(executor: Executor, game_id: str, limits: Limits) -> None:
    """Raises GameError unless `random` can move in an added game."""
    if type(game := find_game(game_id)) not in WHEREABOUTS:
        return
    history = History(game)
    history.settle(Random(0))
    bots = (NOBODY, _BOT) if history.seat else (_BOT, NOBODY)
    patient = replace(limits.with_only(60), start_time=120)
    question = GameSpec(game_id, bots, Path(), history.as_opening(), limits=patient)
    (answer,) = carry_out(executor, ask([question]))
    if answer.fault and not answer.move:
        raise GameError(
            f"The game {game.name} does not work inside a bot's process, where it may read only "
            f"its own files and installed packages. No bot is blamed.\n{answer.record.detail}"
        )
