"""A game as a user gives it: by name, or as a file or a folder, which is copied to the library."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from referee.entries.kits import defines_function
from referee.entries.snapshots import Files, content, digest_of, list_files, write_snapshot
from referee.errors import InputError
from referee.files.writing import Drafts
from referee.games import AnyGame, GameId, find_game
from referee.games.catalogue import OWN_GAMES, faults_of, game_class, offered
from referee.games.loading import library_folder
from referee.games.vetting import vet, vet_class
from referee.places import game_library

_MOST_MB, _MOST_FILES = 32, 2000  # each bot gets a copy in each game
_SUFFIX = ".py"


def choose_game(text: str | os.PathLike[str], base: Path = Path()) -> AnyGame:
    """For the user's own word, in a flag or a tournament file. Only this runs code from a path."""
    name, digest, parameters = GameId.read(text := os.fspath(text).strip())
    path = base / os.path.expanduser(name)  # noqa: PTH111  (never raises)
    looks_like_a_path = name.endswith(_SUFFIX) or os.path.basename(name) != name  # noqa: PTH119
    if digest or name in OWN_GAMES or not (looks_like_a_path or _may_be_a_game(path)):
        return named_game(text)
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"There is no game at {path}.")
    game = _from_path(path, parameters)
    with Drafts() as drafts:
        drafts.add(_bookmark(game.name), os.fsencode(f"{game.files_digest}{path.resolve()}"))
    return game


def named_game(text: str) -> AnyGame:
    """For anybody's word, as in a bot.toml. A game in a file is the last one given here."""
    name, digest, parameters = GameId.read(text)
    if not digest and name in OWN_GAMES:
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


def files_of(game_id: str) -> Files:
    """Nothing, for a game that did not come as files."""
    digest = GameId.read(game_id).digest
    return list_files(library_folder(digest)) if digest else {}


def digest_of_game(files: Files) -> str:
    return digest_of(files)[:32]


def add_to_library(files: Files) -> str:
    """From now on this user runs these files unasked. Returns their digest."""
    files = {name: content(file) for name, file in files.items()}  # an editor may be saving them
    folder = library_folder(digest := digest_of_game(files))
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
        write_snapshot(files, draft)
        with suppress(OSError):  # another process has just done the same
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return digest


def _may_be_a_game(path: Path) -> bool:
    """A folder that only shares a game's name, as one of bots may, is not run."""
    return path.name not in offered() and any(
        b"referee.games" in file.read_bytes() for file in path.glob("*.py") if file.is_file()
    )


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


def _vetted(game_id: GameId) -> AnyGame:
    with faults_of(game_id.name):
        vet_class(game_class(game_id.name, game_id.digest), game_id.name)
        vet(game := find_game(str(game_id)))
    return game
