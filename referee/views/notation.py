"""Moves as a game's players write and number them."""

from collections.abc import Iterable

from referee.games import PASS, AnyGame, History
from referee.games.notation import as_typed
from referee.protocol.messages import Info


def shares_numbers(game: AnyGame) -> bool:
    """Whether a move of each colour goes under one number."""
    return game.plies_a_move > 1


def numbered(game: AnyGame, plies: int, written: str) -> str:
    """Like "12. Nf3" and "12... Nf6", where numbers are shared. `plies` came before the move."""
    if not shares_numbers(game):
        return written
    earlier, is_reply = divmod(plies, game.plies_a_move)
    return f"{earlier + 1}{'...' if is_reply else '.'} {written}"


def typed_line(game: AnyGame, moves: Iterable[str], start: str = "") -> str:
    """As --opening takes it."""
    return game.move_separator.join(map(as_typed, History(game, moves, start).played))


def written_line(game: AnyGame, moves: Iterable[str], start: str = "") -> str:
    """Like "f5d6c3" or "1. e4 e5 2. Nf3"."""
    history, words = History(game, (), start), list[str]()
    for move in history.follow(moves):
        plies, written = history.plies, game.notation(history.position, move)
        is_reply = words and plies % game.plies_a_move
        words.append(written if is_reply else numbered(game, plies, written))
    return game.move_separator.join(words)


def expected_line(history: History, info: Info) -> str:
    """The moves that a bot reported as its `pv`, for as long as they are legal."""
    game, position, words = history.game, history.position, []
    for move in info.get("pv", "").split():
        if move != PASS and not game.is_legal(position, move):
            break
        words.append(move if move == PASS else game.notation(position, move))
        position = position if move == PASS else game.play(position, move)
    return " ".join(words)
