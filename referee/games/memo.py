"""Keeps what it took random games to find out about a game, since an engine may be very slow."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from referee.files.writing import write_whole
from referee.games.naming import GameId
from referee.places import cache_folder
from referee.version import __version__


def remembered(game: GameId, question: str, answer: Callable[[], Any]) -> Any:
    """The answer is JSON's kind of value. Only a digest says that a game is still the same."""
    if not game.digest:
        return answer()
    key = hashlib.sha256(f"{__version__} {game} {question}".encode()).hexdigest()
    file = cache_folder() / "about-games" / key
    with suppress(OSError, ValueError):
        return json.loads(file.read_bytes())
    found = answer()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, json.dumps(found))
    return found
