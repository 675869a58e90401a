"""The game that bots are written for, where no flag or tournament file names one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from referee.entries.bot_file import BOT_FILE, BotFile
from referee.entries.engines import engine_in
from referee.entries.entry import Entry
from referee.entries.game_files import named_game
from referee.entries.languages import LANGUAGES
from referee.entries.locate import Locator
from referee.entries.snapshots import list_files
from referee.errors import InputError
from referee.files.reading import read_table
from referee.games import DEFAULT_GAME, GameId, find_game
from referee.games.catalogue import game_implied_by
from referee.text import counted, one_line

_IMPORTS_BYTES = 64 * 1024


def stated_game(bot: Path) -> str:
    """By its bot.toml, or else its source; or nothing. A bad file is the bot's own verdict."""
    with suppress(InputError, OSError):
        manifest = bot / BOT_FILE
        source = bot / LANGUAGES["python"].usual_source if bot.is_dir() else bot
        if manifest.is_file() and (game := read_table(manifest, BotFile, BOT_FILE).game):
            return game
        if bot.is_file() and (engine := engine_in(list_files(bot))):
            return "chess" if engine.speaks == "uci" else ""
        if source.is_file():
            with source.open("rb") as file:
                return game_implied_by(file.read(_IMPORTS_BYTES))
    return ""


def game_of_most(bots: Iterable[Path]) -> str:
    """So that one student's bot.toml cannot change the class's game. A stated one wins a tie."""
    votes = Counter(stated_game(bot) or DEFAULT_GAME for bot in bots)
    return max(votes, key=lambda game: (votes[game], game != DEFAULT_GAME), default=DEFAULT_GAME)


def playable_game_of(bots: Sequence[Path]) -> str:
    game = game_of_most(bots)
    try:
        return str(named_game(game).game_id)
    except InputError as error:
        culprit = next(bot for bot in bots if stated_game(bot) == game)
        manifest = culprit / BOT_FILE
        raise InputError(f"{manifest if manifest.exists() else culprit}: {error}") from None


def game_of_typed(bots: Sequence[str]) -> str:
    """Built-in bots have no say, and one that is not found is reported later."""
    locator, paths = Locator(find_game(DEFAULT_GAME), Path(), with_guests=True), []
    for text in bots:
        with suppress(InputError):
            paths += [bot.path for bot in locator.find(text) if not bot.built_in]
    return playable_game_of(paths)


def game_of_openings(position: str | None, book: Path | None) -> str | None:
    """A FEN has digits between its slashes, and a Reversi diagram has none."""
    is_fen = re.match(r"\s*(?=\S*\d)(\w+/){7}", position or "")
    is_published = book and {".pgn", ".epd"} & set(map(str.lower, book.suffixes))
    return "chess" if is_fen or is_published else None


def strangers_note(entries: Iterable[Entry], game: str) -> tuple[str, ...]:
    stated = ((entry.id, stated_game(entry.source)) for entry in entries if not entry.built_in)
    name = GameId.read(game).name
    others = [
        f"{bot} ({one_line(its, 30)})"
        for bot, its in stated
        if GameId.read(its).name.removesuffix(".py") not in ("", name)
    ]
    if not others:
        return ()
    bots = counted(len(others), "bot is", "bots are")
    return (f"The game is {name}, but {bots} for another: {one_line(', '.join(others))}",)
