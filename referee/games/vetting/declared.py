"""What a game's class declares, before any of it is played."""

import inspect
import re
from pathlib import Path
from typing import Any

from referee.games.base import Game
from referee.games.loading import GameClass
from referee.games.naming import KINDS_OF_VALUE
from referee.games.vetting.places import flaw, require
from referee.text import counted

# Colours are keys of a game's record, beside these.
_RESERVED = (
    "chance both game seed start winner points score reason fault detail illegal_move clock "
    "machine remote usage opening moves ending evidence id match number"
)


def vet_class(kind: GameClass, expected_name: str = "") -> None:
    name = getattr(kind, "name", None)
    is_plain = isinstance(name, str) and re.fullmatch(r"\w[\w.+-]{0,59}", name)
    require(is_plain, 'It needs a `name` of letters, digits and hyphens, like "connect-four"', kind)
    require(
        expected_name in ("", name),
        f"Its `name` is {name!r}, and should be {expected_name!r}",
        kind,
    )
    require(isinstance(kind.parameters, dict), '`parameters` must be like {"size": 8}', kind)
    for key, default in kind.parameters.items():
        is_free = str(key).isidentifier() and not hasattr(Game, key)
        require(
            is_free and key not in ("name", "colors"), f"No parameter can be called {key!r}", kind
        )
        kinds = ", ".join(KINDS_OF_VALUE.values())
        require(
            type(default) in KINDS_OF_VALUE, f"The default of `{key}` must be one of: {kinds}", kind
        )
    for method, ours in inspect.getmembers(Game, inspect.isfunction):
        if not method.startswith("_") and inspect.isfunction(
            theirs := inspect.getattr_static(kind, method)
        ):
            wanted = list(inspect.signature(ours).parameters)
            try:
                inspect.signature(theirs).bind(*wanted)
            except TypeError:
                raise flaw(f"It must be `def {method}({', '.join(wanted)})`", theirs) from None


def vet_attributes(game: Game[Any]) -> None:
    kind, colors = type(game), getattr(game, "colors", None)
    require(isinstance(colors, tuple | list), 'It needs `colors`, like ("black", "white")', kind)
    players = counted(len(game.colors), "player")
    require(
        len(game.colors) == 2, f"`colors` names {players}, and the referee runs games for two", kind
    )
    for color in game.colors:
        is_word = isinstance(color, str) and re.fullmatch(r"\w[\w -]{0,39}", color)
        require(
            is_word and color not in _RESERVED.split(), f"No colour can be called {color!r}", kind
        )
    require(len({color.lower() for color in game.colors}) == 2, "Its `colors` are the same", kind)
    if game.is_hidden and game.defines("to_wire", "from_wire"):
        raise flaw(
            "A hidden game sends only what `observe` gives. Drop `to_wire` and `from_wire`", kind
        )
    if game.defines("seen_as", "guess") and not game.is_hidden:
        raise flaw("`seen_as` and `guess` hide nothing without `observe`", kind)
    require(game.look in ("discs", "chessmen"), '`look` must be "discs" or "chessmen"', kind)
    for key in ("book", "drills", "starters", "bots_folder"):
        if (path := getattr(game, key)) is not None:
            require(isinstance(path, Path), f"`{key}` must be a pathlib.Path", kind)
            is_ours = key == "bots_folder" and not path.is_absolute()
            where = f"{path.name}. Give a folder that holds both" if game.files_digest else path
            require(is_ours or path.exists(), f"Its `{key}` is missing: {where}", kind)
