"""Where the events of a game come from, so that they can be drawn again and audited."""

import hmac
import secrets
from collections import Counter
from random import Random

from referee.games.history import History
from referee.games.rules import CHANCE


def new_secret() -> str:
    return secrets.token_hex(32)


def derived(secret: str, *labels: object) -> str:
    """It tells nothing of the secret, nor of what other labels would give."""
    return hmac.new(secret.encode(), repr(labels).encode(), "sha256").hexdigest()


class Dice:
    """For one `History`. The events after each colour's moves are a stream of their own.

    So a colour has the same luck in both games of a pair, however differently they are played.
    """

    def __init__(self, secret: str) -> None:
        self._secret = secret
        self._seen, self._mover = 0, ""
        self._drawn: Counter[str] = Counter()

    def next_event(self, history: History) -> str:
        for action in history.log[self._seen :]:
            if action.color == CHANCE:
                self._drawn[self._mover] += 1
            else:
                self._mover = action.color
        self._seen = len(history.log)
        seed = derived(self._secret, self._mover, self._drawn[self._mover])
        return history.game.roll(history.position, Random(int(seed, 16)))
