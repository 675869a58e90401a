"""Where the events of a game come from, so that they can be drawn again and audited."""

import hmac
import secrets
from collections import Counter
from random import Random

from referee.games.history import History
from referee.games.rules import CHANCE

_LOOK_AHEAD = 20  # events


def new_secret() -> str:
    return secrets.token_hex(32)


def derived(secret: str, *labels: object) -> str:
    """It tells nothing of the secret, nor of what other labels would give."""
    return hmac.new(secret.encode(), repr(labels).encode(), "sha256").hexdigest()


class Dice:
    """For one game, and asked for each of its events. Each colour has a stream of its own.

    So a colour's third roll is the same in both games of a pair, however often its rival rolled.
    """

    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._drawn: Counter[str] = Counter()

    def next_event(self, history: History) -> str:
        self._drawn[color := _whose_roll(history)] += 1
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
