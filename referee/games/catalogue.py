"""Finds a game by its name: one of our own, or one that another package offers."""

import inspect
import re
import sys
import traceback
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from referee.errors import InputError, require_extra, suggest
from referee.games.base import Game
from referee.games.reversi.rules import Reversi
from referee.games.vetting import FlawError, vet
from referee.text import one_line

DEFAULT_GAME = Reversi.name
OWN_GAMES = (Reversi.name, "chess")
ENTRY_POINTS = "referee.games"


class Plugin(NamedTuple):
    """Where a game from another package is. A bot's process is told, since it cannot search."""

    reference: str  # like "module:Class"
    code: Path  # the top-level module or package

    def load(self) -> Game[Any]:
        sys.path.append(str(self.code.parent))
        game: Game[Any] = resolve_name(self.reference)()
        return game


@cache
def find_game(name: str) -> Game[Any]:
    if name == Reversi.name:
        return Reversi()
    if name == "chess":
        require_extra("chess", "chess", "Chess", "python-chess")
        from referee.games.chess.rules import Chess

        return Chess()
    if name in _offered():
        return _load_offered(name)
    names = list(dict.fromkeys([*OWN_GAMES, *_offered()]))
    raise InputError(
        f"There is no game called {name!r}.{suggest(name, names)} "
        f"The games are: {', '.join(names)}."
    )


def game_implied_by(source: bytes) -> str:
    """That of a Python bot, if its imports give it away; or nothing."""
    return "chess" if re.search(rb"(?m)^(?:\xef\xbb\xbf)?(?:import|from) chess\b", source) else ""


@cache
def plugin_of(name: str) -> Plugin | None:
    if name in OWN_GAMES:
        return None
    find_game(name)
    reference = _offered()[name]
    top = sys.modules[_top_module(reference)]
    code = next(iter(top.__path__)) if hasattr(top, "__path__") else inspect.getfile(top)
    return Plugin(reference, Path(code).resolve())


def _top_module(reference: str) -> str:
    return reference.partition(":")[0].partition(".")[0].strip()


@cache
def _offered() -> dict[str, str]:
    from importlib.metadata import entry_points  # slow to load, and our own games never need it

    return {point.name: point.value for point in entry_points(group=ENTRY_POINTS)}


def _load_offered(name: str) -> Game[Any]:
    reference = _offered()[name]
    try:
        game: Game[Any] = resolve_name(reference)()
        vet(game, name)
    except FlawError as flaw:
        cause = str(flaw)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        top = _top_module(reference)
        own = [f", at {frame.filename}:{frame.lineno}" for frame in frames if top in frame.filename]
        cause = f"{type(error).__name__}: {error}{''.join(own[-1:])}"
    else:
        return game
    raise InputError(f"The game {name} cannot be loaded from {reference}: {one_line(cause, 600)}.")
