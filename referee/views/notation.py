"""Moves as a game's players write and number them."""

from collections.abc import Iterable

from referee.games import CHANCE, PASS, AnyGame, History
from referee.games.notation import as_typed
from referee.protocol.messages import Info
from referee.text import printable


def shares_numbers(game: AnyGame) -> bool:
    """Whether a move of each colour goes under one number."""
    return game.plies_a_move > 1


def numbered(game: AnyGame, plies: int, text: str) -> str:
    """Like "12. Nf3" and "12... Nf6", where numbers are shared. `plies` came before the move."""
    if not shares_numbers(game):
        return text
    earlier, is_reply = divmod(plies, game.plies_a_move)
    return f"{earlier + 1}{'...' if is_reply else '.'} {text}"


def typed_line(game: AnyGame, moves: Iterable[str], start: str = "") -> str:
    """As --opening takes it."""
    return game.move_separator.join(map(as_typed, History(game, moves, start).played))


def written(history: History, move: str) -> str:
    """The next move or event, as people write it, and safe to show."""
    return printable(move if history.is_chance else history.game.notation(history.position, move))


def set_apart(text: str) -> str:
    """A move in quotes, if it would read as two in a list."""
    return f'"{text}"' if " " in text else text


def written_line(game: AnyGame, moves: Iterable[str], start: str = "") -> str:
    """Like "f5d6c3" or "1. e4 e5 2. Nf3". An event of chance is in brackets."""
    history, words = History(game, (), start), list[str]()
    for move in history.follow(moves):
        plies, text = history.plies, written(history, move)
        if history.is_chance:
            words.append(f"({text})")
        elif words and plies % game.plies_a_move:
            words.append(set_apart(text))
        else:
            words.append(numbered(game, plies, set_apart(text)))
    return game.move_separator.join(words)


def expected_line(history: History, info: Info) -> str:
    """The moves that a bot reported as its `pv`, for as long as they are legal."""
    game, position, words = history.game, history.position, []
    for move in info.get("pv", "").split():
        if game.color_to_move(position) == CHANCE:
            break
        if game.is_legal(position, move):
            words.append(printable(game.notation(position, move)))
            position = game.play(position, move)
        elif move == PASS and game.forced_passes:
            words.append(move)
        else:
            break
    return " ".join(words)
