"""The game that bots are written for, where no flag or tournament file names one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from referee.entries.bot_file import BOT_FILE, BotFile
from referee.entries.engines import engine_in
from referee.entries.entry import Entry
from referee.entries.game_files import name_for_bots, named_game
from referee.entries.languages import LANGUAGES
from referee.entries.locate import Locator
from referee.entries.snapshots import list_files
from referee.errors import InputError
from referee.files.reading import read_table
from referee.games import DEFAULT_GAME, find_game
from referee.games.catalogue import game_implied_by
from referee.text import counted, in_a_row, one_line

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


def _label(stated: str) -> str:
    """The same for every way of writing one game."""
    with suppress(InputError):
        return name_for_bots(named_game(stated))
    return stated


def _votes(bots: Iterable[Path]) -> list[str]:
    """What most bots say, so that no one bot.toml changes the game. A stated one wins a tie."""
    votes = Counter[str]()
    for stated, count in Counter(map(stated_game, bots)).items():
        votes[stated and _label(stated)] += count
    unstated = votes.pop("", 0)
    ranks = {game: (count, True) for game, count in votes.items()}
    has_variant = any(game.startswith(f"{DEFAULT_GAME}:") for game in votes)
    ranks[DEFAULT_GAME] = (votes[DEFAULT_GAME] + unstated, has_variant and DEFAULT_GAME in votes)
    return [game for game in ranks if ranks[game] == max(ranks.values())]


def name_of_most(bots: Iterable[Path]) -> str:
    """For a tournament file, which is the instructor's word: so never a student's path."""
    with suppress(InputError):
        return name_for_bots(named_game(_votes(bots)[0]))
    return DEFAULT_GAME


def playable_game_of(bots: Sequence[Path]) -> str:
    game, *tied = _votes(bots)
    if tied:
        games = in_a_row([one_line(each, 60) for each in (game, *tied)])
        raise InputError(f"The bots are for different games: {games}. Choose one with --game.")
    try:
        return str(named_game(game).game_id)
    except InputError as error:
        culprit = next(bot for bot in bots if _label(stated_game(bot)) == game)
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
    name = name_for_bots(find_game(game))
    others = [f"{bot} ({one_line(its, 30)})" for bot, its in stated if its and _label(its) != name]
    if not others:
        return ()
    bots = counted(len(others), "bot is", "bots are")
    return (f"The game is {name}, but {bots} for another: {one_line(', '.join(others))}",)
