"""Whether what a game's methods give is of the right kind. Each function raises FlawError."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random
from typing import Any

import msgpack

from referee.games.base import Game
from referee.games.history import History
from referee.games.rules import CHANCE, LONGEST_MOVE, MOST_LEGAL, PASS, Outcome, TurnView
from referee.games.vetting.places import flaw, require
from referee.text import printable

_KEYS_OF_A_TURN = "type id start legal moves time_ms bank_ms opponent_bank_ms"


def vetted_legal(game: Game[Any], position: Any) -> list[str]:
    legal, color = game.legal(position), game.color_to_move(position)
    require(isinstance(legal, list), "`legal` must return a list of strings", game.legal)
    require(len(legal) <= MOST_LEGAL, f"`legal` may give {MOST_LEGAL:,} moves at most", game.legal)
    vet_texts(game, legal, game.legal)
    require(len(set(legal)) == len(legal), "`legal` lists a move twice", game.legal)
    if game.has_quick_end and game.is_over(position) == bool(legal):
        raise flaw("`legal` must be empty just when `is_over` is true", game.legal)
    if legal and color not in game.colors:
        raise flaw(f"{color!r} is to move, and is not one of `colors`", game.color_to_move)
    return legal


def vet_texts(game: Game[Any], moves: Iterable[Any], source: Any) -> None:
    for move in moves:
        if not isinstance(move, str):
            cause = f"`{source.__name__}` gave the move {move!r:.80}, which must be text: use str()"
            raise flaw(cause, source)
        is_line = move.isprintable() and move == move.strip()
        if not (is_line and 0 < len(move) <= LONGEST_MOVE):
            form = f"one line of text, of 1 to {LONGEST_MOVE:,} characters, no spaces around"
            raise flaw(f"`{source.__name__}` gave {move!r:.80}. A move is {form}", source)
        if move == "resign":
            raise flaw('The referee keeps the move "resign" for itself', source)
        if move == PASS and game.forced_passes:
            raise flaw('To make "pass" a move, set `forced_passes = False`', source)


def vetted_event(game: Game[Any], position: Any, seed: int) -> str:
    require(game.has_chance, "Chance is to move, so it needs `chances` or `roll`", type(game))
    weights = game.chances(position)
    require(isinstance(weights, dict), "`chances` must return a dict of weights", game.chances)
    vet_texts(game, weights, game.chances)
    require(weights or game.defines("roll"), "`chances` lists no event", game.chances)
    if not all(isinstance(weight, int | float) and weight > 0 for weight in weights.values()):
        raise flaw("Each weight in `chances` must be a number over 0", game.chances)
    vet_texts(game, [event := game.roll(position, Random(seed))], game.roll)
    require(not weights or event in weights, f"`chances` does not list {event!r}", game.roll)
    if event != game.roll(position, Random(seed)):
        raise flaw("`roll` must draw only from the `random` that it is given", game.roll)
    return event


def vet_tally(game: Game[Any], position: Any) -> None:
    if not _is_by_color(game, game.tally(position)):
        raise flaw("`tally` must give a dict with a whole number for each colour", game.tally)


def vet_for_bots(history: History) -> None:
    """All that a bot's process does with the game before it is the bot's turn."""
    game, position = history.game, history.position
    if history.is_over or history.color == CHANCE or game.is_hidden:
        return
    state = game.to_wire(position)
    require(isinstance(state, dict), "`to_wire` must return a dict", game.to_wire)
    taken = [key for key in _KEYS_OF_A_TURN.split() if key in state]
    require(not taken, f"`to_wire` gives {taken}, which a turn has already", game.to_wire)
    try:
        state = msgpack.unpackb(msgpack.packb(history.to_wire()))
    except (TypeError, ValueError, OverflowError) as error:
        raise flaw(f"What `to_wire` gives cannot be sent: {error}", game.to_wire) from None
    view = game.from_wire(state, history.legal, history.moves[:], history.color)
    require(isinstance(view, TurnView | None), "`from_wire` must give a TurnView", game.from_wire)
    try:
        deepcopy(None if view else position)
    except (TypeError, RecursionError) as error:
        cause = f"Each bot gets a copy of the position, and copy.deepcopy fails on it: {error}"
        raise flaw(cause, game.play) from None


def vet_outcome(game: Game[Any], outcome: Any) -> None:
    source = game.outcome
    require(isinstance(outcome, Outcome), "`outcome` must return Outcome(winner)", source)
    winner, score, reason = outcome
    if winner not in (None, *game.colors):
        raise flaw(f"`outcome` names {winner!r}, which is no colour. A draw is None", source)
    if not (score is None or _is_by_color(game, score)):
        raise flaw("A score is a dict with a whole number for each colour", source)
    require(score or game.forfeit_score is None, "With `forfeit_score`, it needs a score", source)
    require(isinstance(reason, str) and reason == printable(reason), "A reason is text", source)


def _is_by_color(game: Game[Any], numbers: Any) -> bool:
    has_each = isinstance(numbers, dict) and set(numbers) == set(game.colors)
    return has_each and all(type(number) is int for number in numbers.values())
