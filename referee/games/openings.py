"""Openings as people write them: the moves of one opening on each line, and # for comments."""

from typing import Any

from referee.errors import InputError
from referee.games.base import Game
from referee.games.history import History, IllegalMoveError

Opening = tuple[str, ...]


def parse_opening(game: Game[Any], text: str, place: str) -> History:
    try:
        return History(game, game.split(text))
    except IllegalMoveError as error:
        raise InputError(f"{place}: {error}") from None


def parse_openings(game: Game[Any], text: str, source: str) -> tuple[Opening, ...]:
    """The distinct openings in a file's text, in order."""
    openings: dict[Opening, None] = {}
    for number, line in enumerate(text.splitlines(), 1):
        place = f"{source}, line {number}"
        try:
            history = parse_opening(game, line.partition("#")[0], place)
        except InputError as error:
            form = "Each line is one opening: only its moves, from the initial position."
            raise InputError(f"{error}\n{form} # starts a comment.") from None
        if history.is_over:
            raise InputError(f"{place}: these moves end the game. Shorten or remove the line.")
        if history.moves:
            openings[history.as_opening()] = None
    return tuple(openings)
