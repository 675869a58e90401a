"""Where the events of a game come from, so that they can be drawn again and audited."""

import hmac
import secrets
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from referee.games.history import History
from referee.games.rules import CHANCE, Rules

HIDDEN_SEED_BITS = 52  # too many for a bot to try, and few enough for JavaScript
_LOOK_AHEAD = 20  # events


def new_secret() -> str:
    return secrets.token_hex(32)


def derived(secret: str, *labels: object) -> str:
    """It tells nothing of the secret, nor of what other labels would give."""
    return hmac.new(secret.encode(), repr(labels).encode(), "sha256").hexdigest()


def derived_seed(secret: str, *labels: object) -> int:
    return int(derived(secret, *labels), 16) % (1 << HIDDEN_SEED_BITS)


def new_seed(game: Rules[Any]) -> int:
    return secrets.randbits(HIDDEN_SEED_BITS if game.is_hidden else 31)


def seed_of_seat(game: Rules[Any], seed: int, color: str) -> int:
    """With one seed for both, a bot could work out its rival's random choices."""
    return int(derived(str(seed), color)[:8], 16) >> 1 if game.is_hidden else seed


class Dice:
    """For one game, and asked for each of its events. Each colour has a stream of its own.

    So a colour's third roll is the same in both games of a pair, however often its rival rolled.
    A hidden game has one stream, so that the third deal is the same whoever leads to it.
    """

    def __init__(self, secret: str, given: Iterable[str] = ()) -> None:
        """The `given` events come first, for as long as they fit."""
        self._secret, self._given = secret, iter(given)
        self._drawn: Counter[str] = Counter()

    def next_event(self, history: History) -> str:
        if (event := next(self._given, None)) and history.allows(event):
            return event
        self._given = iter(())
        self._drawn[color := "" if history.game.is_hidden else _whose_roll(history)] += 1
        seed = derived(self._secret, color, self._drawn[color])
        return history.game.roll(history.position, Random(int(seed, 16)))


def _whose_roll(history: History) -> str:
    """The colour that moves next, after events that do not depend on the secret."""
    game, position, random = history.game, history.position, Random(0)
    for _ in range(_LOOK_AHEAD):
        position = game.play(position, game.roll(position, random))
        if (color := game.color_to_move(position)) != CHANCE:
            return color
    return CHANCE
