"""Plays one game by another package's rules, so that a slip in them is never blamed on a bot."""

import random
from pathlib import Path
from typing import Any, get_type_hints

import msgpack

from referee.games.base import Game
from referee.games.history import History
from referee.games.rules import Outcome, TurnView
from referee.games.scene import CHESSMEN

_MOST_PLIES = 1000  # a message holds arrays of 1,024 at most


class FlawError(Exception):
    """The text completes "The game cannot be loaded: "."""


def vet(game: object, name: str) -> None:
    """Raises FlawError, or whatever the game's own code raises."""
    if not isinstance(game, Game):
        raise FlawError("that is not a subclass of referee.games.Game")
    lacking = [key for key in get_type_hints(Game) if not hasattr(game, key)]
    _require(not lacking, f"it does not set {', '.join(lacking)}")
    _require(game.name == name, f"its `name` is {game.name!r}, and should be {name!r}")
    _require(game.look in ("discs", "chessmen"), '`look` must be "discs" or "chessmen"')
    for key in ("book", "drills", "starters", "bots_folder"):
        path = getattr(game, key)
        _require(isinstance(path, Path), f"`{key}` must be a pathlib.Path")
        is_ours = key == "bots_folder" and not path.is_absolute()
        _require(is_ours or path.exists(), f"its `{key}` is missing from the installation: {path}")
    history, dice = History(game), random.Random(0)
    _vet_turn(history)
    while history.legal:
        _require(history.plies < _MOST_PLIES, f"a game had not ended after {_MOST_PLIES} moves")
        history.push(dice.choice(history.legal))
    _vet_grid(history)
    _vet_outcome(game, game.outcome(history.position))


def _vet_turn(history: History) -> None:
    game, legal = history.game, history.legal
    _require(history.color in game.colors, "`color_to_move` must give one of `colors`")
    is_text = all(isinstance(move, str) and move == move.lower() for move in legal)
    _require(isinstance(legal, list) and is_text, "`legal` must give a list of lower-case strings")
    _require(set(game.tally(history.position)) == set(game.colors), "`tally` must be by colour")
    state = game.to_wire(history.position)
    try:
        state = msgpack.unpackb(msgpack.packb(state))
    except (TypeError, ValueError) as error:
        raise FlawError(f"what `to_wire` gives cannot be sent: {error}") from None
    view = game.from_wire(state, legal, [], history.color)
    _require(isinstance(view, TurnView), "`from_wire` must give a TurnView")


def _vet_grid(history: History) -> None:
    game, grid = history.game, history.game.grid(history.position)
    size = f"{len(game.ranks)} rows of {len(game.files)}"
    fits = list(map(len, grid)) == [len(game.files)] * len(game.ranks)
    _require(fits, f"by `ranks` and `files`, `grid` must give {size}")
    men = [f"{color} {kind}" for color in game.colors for kind in CHESSMEN]
    known = [None, *(game.colors if game.look == "discs" else men)]
    strange = [piece for row in grid for piece in row if piece not in known]
    _require(not strange, f"`grid` holds {strange[:1]}, and may hold only {known}")


def _vet_outcome(game: Game[Any], outcome: object) -> None:
    if not isinstance(outcome, Outcome):
        raise FlawError("`outcome` must give an Outcome")
    winner, score, _ = outcome
    _require(winner in (None, *game.colors), f"`outcome` names {winner!r}, which is no colour")
    sides = set(game.colors) if game.forfeit_score is not None else set()
    _require(set(score or ()) == sides, "a score, by colour, and `forfeit_score` go together")


def _require(holds: bool, flaw: str) -> None:
    if not holds:
        raise FlawError(flaw)
