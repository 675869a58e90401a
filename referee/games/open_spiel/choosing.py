"""Which of OpenSpiel's games some text means, and whether it can be refereed.

The text may be anybody's. OpenSpiel checks few of its parameters, and a bad one can end the
process or fill the memory. So a game with parameters is first tried in a process of its own.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyspiel

from referee.errors import InputError, suggest
from referee.games.catalogue import OPEN_SPIEL
from referee.games.naming import ParameterError, checked_parameters, read_parameters
from referee.games.open_spiel.bridge import SpielGame, bridged
from referee.games.open_spiel.trial import try_apart
from referee.text import one_line

_LARGEST, _LONGEST = 100_000, 500  # of a parameter
_NAMES_A_FILE = re.compile(r"file|path|root")
_COUNTS_OF_PLAYERS = ("players", "num_players", "numPlayers")
_LEAKS = {"latent_ttt": "Its information state lists the opponent's hidden moves"}
_OWN_CHANCE = "It draws its own chance, so its games could not be replayed"
_IN_A_BOT = "REFEREE_ENDPOINT"  # its referee has tried the game already


def load(text: str) -> SpielGame:
    """From "hex,board_size=5", or with `game` as the first parameter, as a bot is told it."""
    try:
        parameters = _read(text)
        _require_usable(_kind_called(parameters["game"]))
        if len(parameters) > 1 and _IN_A_BOT not in os.environ:
            try_apart(parameters)
        return open_game(parameters)
    except ParameterError as error:
        typed = one_line(f"{OPEN_SPIEL}:{text}".rstrip(":"), 200)
        raise InputError(f"{typed}: {one_line(str(error), 900)}.") from None


def games_for_two() -> list[str]:
    """With those that are refused."""
    return sorted(k.short_name for k in pyspiel.registered_games() if _is_for_two(k))


def open_game(parameters: dict[str, Any]) -> SpielGame:
    kind = _kind_called(parameters["game"])
    two = {key: 2 for key in _COUNTS_OF_PLAYERS if key in kind.parameter_specification}
    given = {key: value for key, value in parameters.items() if key != "game"}
    with _quietly():
        spiel = pyspiel.load_game(kind.short_name, two | given)
    if (players := spiel.num_players()) != 2:
        raise ParameterError(f"The referee runs games for two players, and this is for {players}")
    _require_usable(spiel.get_type())  # which parameters may change
    return bridged(spiel, parameters)


def _read(text: str) -> dict[str, Any]:
    text = text if text.startswith(("game=", "{")) else f"game={text}"
    kind = _kind_called(str(read_parameters(text, {}).get("game", "")))
    defaults = {k: v for k, v in kind.parameter_specification.items() if not isinstance(v, dict)}
    given = read_parameters(text, defaults)
    del given["game"]
    values = checked_parameters(defaults, given)
    for key, value in given.items():
        if isinstance(value, str) and _NAMES_A_FILE.search(key):
            raise ParameterError(f"`{key}` would read a file, which a game's name may not ask for")
        if len(value) > _LONGEST if isinstance(value, str) else abs(value) > _LARGEST:
            raise ParameterError(f"`{key}` may be {_LARGEST:,}, or {_LONGEST} characters, at most")
    if given.get("random_start_player"):  # Hanabi does not declare this
        raise ParameterError(_OWN_CHANCE)
    # A default is kept if it is given, since OpenSpiel derives some from other parameters.
    return {"game": kind.short_name} | {key: values[key] for key in sorted(given)}


def _kind_called(name: str) -> Any:
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    if name not in kinds:
        cause = f"OpenSpiel has no game called {name[:60]!r}" if name else "Name one of its games"
        hint = suggest(name[:60], games_for_two())
        raise ParameterError(f"{cause}.{hint} A name is like {OPEN_SPIEL}:kuhn_poker")
    return kinds[name]


def _is_for_two(kind: Any) -> bool:
    return bool(kind.min_num_players <= 2 <= kind.max_num_players)


def _require_usable(kind: Any) -> None:
    if not _is_for_two(kind) or kind.dynamics == kind.Dynamics.MEAN_FIELD:
        raise ParameterError("It is not a game for two players")
    if not kind.default_loadable:
        raise ParameterError("It is made from a file or from another game, and not from a name")
    if kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC:
        raise ParameterError(_OWN_CHANCE)
    if kind.short_name in _LEAKS:
        raise ParameterError(_LEAKS[kind.short_name])


@contextmanager
def _quietly() -> Iterator[None]:
    """OpenSpiel writes its warnings straight to the process's standard error."""
    sys.stderr.flush()
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
