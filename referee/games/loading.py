"""Runs the code of a game that is not ours, and remembers where that code is.

A game that came as a file or a folder is never loaded from there. It is first copied to this
user's library, under the digest of its files, and only a command that names its path does that.
So a digest in a results folder, a job or a bot.toml can only mean code that this user chose to run.
A bot's process has no library. It gets a copy of its own, and `Whereabouts` says where.
"""

import inspect
import json
import os
import re
import site
import sys
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from io import StringIO
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, NamedTuple

from referee.errors import GameError
from referee.games.base import Game
from referee.places import PACKAGE, game_library
from referee.text import in_a_row, one_line

GAME_VARIABLE = "REFEREE_GAME"
_DEFINES_A_GAME = re.compile(rb"(?m)^\W*(?:from|import) referee\.games\b")

GameClass = type[Game[Any]]


class FlawError(Exception):
    """A slip in a game. The text is a sentence, less its full stop."""

    def __init__(self, text: str, place: str = "") -> None:
        super().__init__(text)
        self.place = place


class Whereabouts(NamedTuple):
    reference: str = ""  # like "module:Class", for a game that a package offers
    folder: str = ""  # for one that came as files
    imports: tuple[str, ...] = ()  # the modules and packages that it needs from unusual places

    @classmethod
    def as_told(cls) -> "Whereabouts | None":
        if not (told := os.environ.get(GAME_VARIABLE)):
            return None
        reference, folder, imports = json.loads(told)
        return cls(reference, folder, tuple(imports))


WHEREABOUTS: dict[GameClass, Whereabouts] = {}
PRINTED = deque[str](maxlen=20)  # the last lines that such code printed
_roots: list[Path] = []  # of all such code in this process


def library_folder(digest: str) -> Path:
    return game_library() / digest


@cache
def load(where: Whereabouts) -> GameClass:
    sys.path += [str(Path(code).parent) for code in where.imports]
    before = set(sys.modules)
    with redirect_stdout(StringIO()):
        kind = _from_folder(Path(where.folder)) if where.folder else _from_package(where.reference)
    tops = {name.partition(".")[0] for name in set(sys.modules) - before} - before
    if where.reference:
        tops.add(_top_of(where.reference))
    usual = [sys.prefix, sys.base_prefix, site.getusersitepackages(), str(PACKAGE), where.folder]
    codes = filter(None, map(_code_of, tops & sys.modules.keys()))
    unusual = [c for c in codes if not any(c.is_relative_to(Path(u).resolve()) for u in usual if u)]
    _roots.extend(unusual)
    WHEREABOUTS[kind] = where._replace(imports=tuple(sorted(map(str, unusual))))
    if not Whereabouts.as_told():  # a bot may want the engine's printing
        for name in set(sys.modules) - before:
            if place_in_a_game(getattr(sys.modules[name], "__file__", None) or os.devnull, 0):
                vars(sys.modules[name]).setdefault("print", _print_aside)
    return kind


def _print_aside(*values: object, file: Any = None, **options: Any) -> None:
    """An engine's chatter would land in the live screen, or in the middle of JSON."""
    aside = StringIO()
    print(*values, file=aside if file in (None, sys.stdout, sys.stderr) else file, **options)
    PRINTED.extend(aside.getvalue().splitlines())


def _top_of(reference: str) -> str:
    return re.split(r"[.:]", reference)[0].strip()


def _from_package(reference: str) -> GameClass:
    _roots.extend(filter(None, [_code_of(_top_of(reference))]))
    kind = resolve_name(reference)
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise FlawError(f"{reference} is not a subclass of referee.games.Game")
    return kind


def _code_of(module: str) -> Path | None:
    spec = (
        getattr(sys.modules[module], "__spec__", None)
        if module in sys.modules
        else find_spec(module)
    )
    if not spec:
        return None
    places = spec.submodule_search_locations or [spec.origin] * spec.has_location
    return next((Path(place).resolve() for place in places if place), None)


def _from_folder(folder: Path) -> GameClass:
    main = _main_file(folder)
    name = f"game_{folder.name}"
    spec = spec_from_file_location(name, main, submodule_search_locations=[str(folder)])
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    _roots.append(folder.resolve())
    share_package_name(folder)
    with _searched_first(folder):
        spec.loader.exec_module(module)
    return game_in(module)


def _main_file(folder: Path) -> Path:
    sources = sorted(folder.glob("*.py"))
    games = [file for file in sources if _DEFINES_A_GAME.search(file.read_bytes())]
    for candidates in sources, games, [file for file in games if file.stem == "game"]:
        if len(candidates) == 1:
            return candidates[0]
    if games:
        names = in_a_row([file.name for file in games])
        raise FlawError(f"{names} each import referee.games. Call the one with the game game.py")
    raise FlawError("No .py file at the top of this folder imports referee.games")


@contextmanager
def _searched_first(folder: Path) -> Iterator[None]:
    """Another version of the game may have loaded modules of the same names."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and not name.startswith("game_") and Path(file).is_relative_to(folder.parent):
            del sys.modules[name]
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path.append(str(folder))


def share_package_name(folder: Path) -> None:
    """A handout's own package may be called `referee`. Its modules are then found beside ours."""
    if (theirs := folder / PACKAGE.name).is_dir():
        sys.modules[PACKAGE.name].__path__.insert(1, str(theirs))


def game_in(module: ModuleType) -> GameClass:
    """Where one extends another, the last."""
    own = [
        each
        for each in vars(module).values()
        if inspect.isclass(each) and issubclass(each, Game) and each.__module__ == module.__name__
    ]
    last = {each for each in own if not any(each in other.__mro__[1:] for other in own)}
    if len(last) == 1:
        return last.pop()
    if last:
        names = in_a_row(sorted(each.__name__ for each in last))
        raise FlawError(f"It defines {names}. A file holds one game")
    raise FlawError("It defines no subclass of referee.games.Game")


def place_in_a_game(file: str, line: int | None) -> str:
    """Like "nim.py:12"; nothing for code that is not an added game's."""
    path = Path(file).resolve()
    for root in filter(path.is_relative_to, _roots):
        is_copy = root.parent == game_library().resolve()
        return f"{path.relative_to(root) if is_copy else path}:{line}"
    return ""


def slip_behind(error: BaseException) -> FlawError | None:
    """If the error came from an added game's code."""
    if isinstance(error, FlawError):
        return error
    spots = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        spots, text = [*spots, (error.filename, error.lineno)], error.msg
    places = list(filter(None, (place_in_a_game(*spot) for spot in spots)))
    return FlawError(f"{type(error).__name__}: {text}", places[-1]) if places else None


def game_error(flaw: FlawError, game: str = "") -> GameError:
    place = f", at {flaw.place}" if flaw.place else ""
    cause = one_line(str(flaw), 700).rstrip(".")
    return GameError(f"The game {game}".strip() + f" has a fault{place}: {cause}.")
