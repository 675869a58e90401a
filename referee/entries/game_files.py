"""A game as a user gives it: by name, or as a file or a folder, which is copied to the library."""

import os
import re
import shutil
import tempfile
from collections.abc import Container, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from referee.entries.kits import defines_function
from referee.entries.locate import siblings
from referee.entries.snapshots import Files, content, digest_of, list_files, write_snapshot
from referee.errors import InputError, suggest
from referee.files.names import DATABASE, LADDER_DATABASE
from referee.files.writing import write_whole
from referee.games import AnyGame, GameId, find_game
from referee.games.catalogue import OPEN_SPIEL, OWN_GAMES, faults_of, game_class, offered
from referee.games.loading import library_folder
from referee.games.memo import remembered
from referee.games.vetting import vet, vet_class
from referee.places import game_library
from referee.text import quoted

_MOST_MB, _MOST_FILES = 32, 2000  # each bot gets a copy in each game
_SUFFIX = ".py"
COPY, LADDERS_COPIES = "game", "game-versions"
_KINDS_OF_FOLDER = (".ladder", ".results", ".grades")
_A_GAME = re.compile(rb"(?ms)^\W*(?:from|import) referee\.games\b.*^class \w+\(")


def choose_game(text: str | os.PathLike[str], file: Path | None = None) -> AnyGame:
    """For the user's own word, in a flag or this tournament file. Only this runs a path."""
    if not (path := path_of_game(text := os.fspath(text).strip(), file)):
        return named_game(text)
    game = _from_path(path, GameId.read(text).parameters)
    if not _is_a_copy(path):  # other results may come to lie there
        write_whole(_bookmark(game.name), os.fsencode(f"{game.files_digest}{path.resolve()}"))
    return game


def path_of_game(text: str, file: Path | None) -> Path | None:
    """None for a name. If its files have gone, what was begun with them goes on with its copy."""
    name, digest, _ = GameId.read(text)
    if digest or name == OPEN_SPIEL or name in _installed(name):
        path = (file.parent if file else Path()) / name
        if name in OWN_GAMES and not digest and _holds_a_game(path):
            raise InputError(
                f"{name} is a built-in game, and also a folder. For that, write ./{name}"
            )
        return None
    path = (file.parent if file else Path()) / os.path.expanduser(name)  # noqa: PTH111
    is_bare = not name.endswith(_SUFFIX) and os.path.basename(name) == name  # noqa: PTH119
    if is_bare and name in bookmarks() and not was_given(path):
        if _holds_a_game(path):
            known = bookmarks()[name][1]
            raise InputError(f"{name} is the game from {known}. For this folder, write ./{name}")
        return None
    if _holds_a_game(path) if is_bare else os.path.exists(path):  # noqa: PTH110
        return path
    for copy in [file.with_suffix(kind) / COPY for kind in _KINDS_OF_FOLDER] if file else ():
        if os.path.exists(copy if was_given(path) else copy / path.name):  # noqa: PTH110
            require_trust(copy.parent, digest_of_game(list_files(copy)))
            return copy
    if not is_bare:
        hint = suggest(path.name, siblings(path)) or " It belongs beside that file." * bool(file)
        raise InputError(f"There is no game at {path}.{hint}")
    if os.path.isfile(beside := f"{path}{_SUFFIX}") and name not in bookmarks():  # noqa: PTH113
        raise InputError(f"There is no game called {name!r}. For the file, write {beside}")
    return None


def was_given(path: Path) -> bool:
    return Path(os.path.realpath(path)) in (known for _, known in bookmarks().values())


def _installed(name: str) -> Container[str]:
    return OWN_GAMES if name in OWN_GAMES else offered()  # which is slow to load


def named_game(text: str) -> AnyGame:
    """For anybody's word, as in a bot.toml. A game in a file is the last one given here."""
    name, digest, parameters = GameId.read(text)
    if not digest and name in (*OWN_GAMES, OPEN_SPIEL):
        return find_game(text)
    if (
        not digest
        and name not in offered()
        and (known := bookmarks().get(name.removesuffix(_SUFFIX)))
    ):
        digest, path = known
        if path.exists() and (game := _from_path(path, parameters)).name == name.removesuffix(
            _SUFFIX
        ):
            return game
        name = name.removesuffix(_SUFFIX)
    return _vetted(GameId(name, digest, parameters))


def name_for_bots(game: AnyGame) -> str:
    """What `named_game` takes for it, on any machine where its file has been given once."""
    name, digest, parameters = game.game_id
    is_taken = digest and (name in OWN_GAMES or name in offered())
    return str(GameId(name + _SUFFIX if is_taken else name, "", parameters))


def bookmarks() -> dict[str, tuple[str, Path]]:
    """For each game that was given as a path: its digest then, and that path."""
    texts = {f.stem: os.fsdecode(f.read_bytes()) for f in sorted(game_library().glob("*.last"))}
    return {name: (text[:32], Path(text[32:])) for name, text in texts.items()}


def files_of(game_id: str) -> dict[str, bytes]:
    """Nothing, for a game that did not come as files."""
    digest = GameId.read(game_id).digest
    files = list_files(library_folder(digest)) if digest else {}
    return {name: content(file) for name, file in files.items()}


def keep_copy(game_id: str, folder: Path) -> None:
    """In a results folder or a ladder. The copy is only ever run by way of the library."""
    if files := files_of(game_id):
        write_snapshot({**files}, folder / COPY)


def copy_problem(game_id: str, folder: Path) -> str:
    digest, copy = GameId.read(game_id).digest, folder / COPY
    with suppress(InputError):
        if not digest or digest_of_game(list_files(copy)) == digest:
            return ""
    return f"The copy of the game {'has been changed' if copy.exists() else 'is missing'}: {copy}"


def require_trust(folder: Path, digest: str) -> None:
    if digest and not library_folder(digest).is_dir():
        raise InputError(
            f"{folder} brings its own game, whose code has not been run here. It would run "
            f"unconfined, so read it first: {folder / COPY}\n"
            f"If you trust it: {quoted('referee', 'games', folder)}"
        )


def digest_of_game(files: Mapping[str, Path | bytes]) -> str:
    return digest_of({**files})[:32]


def add_to_library(files: Mapping[str, Path | bytes]) -> str:
    """From now on this user runs these files unasked. Returns their digest."""
    files = {name: content(file) for name, file in files.items()}  # an editor may be saving them
    folder = library_folder(digest := digest_of_game(files))
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
        write_snapshot({**files}, draft)
        with suppress(OSError):  # another process has just done the same
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return digest


def _holds_a_game(folder: Path) -> bool:
    """A folder that only shares a game's name, as one of bots may, is not run."""
    with suppress(OSError):
        return any(_A_GAME.search(file.read_bytes()) for file in folder.glob("*.py"))
    return False


def _is_a_copy(path: Path) -> bool:
    homes = path.absolute().parents[:3]
    return any((home / name).exists() for home in homes for name in (DATABASE, LADDER_DATABASE))


def _bookmark(name: str) -> Path:
    return game_library() / f"{name}.last"


def _from_path(path: Path, parameters: str) -> AnyGame:
    digest = add_to_library(files := _read(path))
    with faults_of(str(path)):
        vet_class(kind := game_class("", digest))
    game = _vetted(GameId(kind.name, digest, parameters))
    own = [library_folder(digest) / name for name in files if defines_function(files, name)]
    shared = [f for f in (game.bots_folder, game.starters) if f]
    for stray in (f for f in own if path.is_dir() and not any(map(f.is_relative_to, shared))):
        raise InputError(
            f"{path / stray.relative_to(library_folder(digest))} is a bot, and every bot may read "
            "the game's folder. Move it out, or into the game's `bots_folder`."
        )
    return game


def _read(path: Path) -> Files:
    try:
        files = list_files(path)
    except InputError as error:
        raise InputError(f"The game {path} cannot be used: {error}.") from None
    size = sum(file.stat().st_size for file in files.values() if isinstance(file, Path))
    if size > _MOST_MB << 20 or len(files) > _MOST_FILES:
        raise InputError(
            f"The game {path} is over the limit of {_MOST_MB} MB or {_MOST_FILES:,} files."
        )
    if path.is_file():
        if path.suffix != _SUFFIX:
            raise InputError(f"{path} is no game. A game is a .py file, or a folder with one.")
        imported = re.findall(r"(?m)^\s*(?:from|import) +(\w+)", path.read_text("latin-1"))
        for name in set(imported) - {path.stem, "referee"}:
            if path.with_name(name + _SUFFIX).exists() or any(path.with_name(name).glob("*.py")):
                raise InputError(
                    f"{path} imports {name}, which is beside it. Put the two in a folder of their "
                    "own, and give that folder as the game."
                )
    return files


@cache
def _vetted(game_id: GameId) -> AnyGame:
    with faults_of(game_id.name):
        vet_class(game_class(game_id.name, game_id.digest), game_id.name)
        game = find_game(str(game_id))
        remembered(game.game_id, "is vetted", lambda: bool(vet(game)))
    return game
