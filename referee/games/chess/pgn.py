"""PGN, the game format that chess programs read."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple, TextIO

import chess.pgn

from referee.errors import InputError
from referee.games.base import Game
from referee.games.history import History, IllegalMoveError
from referee.games.openings import Setup, parse_position
from referee.text import one_line

_RESERVED = str.maketrans('"\\', "'/")  # readers do not agree on how to escape these


class Ply(NamedTuple):
    move: str
    seconds: float | None = None  # an opening's has none
    comment: str = ""


def pgn(tags: Mapping[str, str], moves: Iterable[Ply], verdict: str, start: str = "") -> str:
    game = chess.pgn.Game()
    game.setup(start or chess.STARTING_FEN)
    game.headers.update({tag: value.translate(_RESERVED) for tag, value in tags.items()})
    node: chess.pgn.GameNode = game
    for move, seconds, comment in moves:
        node = node.add_variation(chess.Move.from_uci(move), comment=comment)
        node.set_emt(seconds)
    # A verdict may quote a bot, and [% starts a command to the reader.
    node.comments.append(verdict.replace("[%", "[ %"))
    return game.accept(chess.pgn.StringExporter(columns=80))


def read_pgn(game: Game[Any], file: TextIO, source: str) -> Iterator[Setup]:
    """The main line of each game that is not over."""
    for number in count(1):
        place = f"{source}, game {number}"
        try:
            line = chess.pgn.read_game(file, Visitor=_MainLine)
        except ValueError as error:
            raise InputError(f"{place}: {one_line(str(error), 160)}.") from None
        if line is None:
            return
        start = parse_position(game, line.start, place) or ""
        try:
            history = History(game, line.opening, start)
        except IllegalMoveError:  # it goes on after a draw that nobody claimed
            continue
        if not history.is_over and (start or history.moves):
            yield Setup.of(history)


class _MainLine(chess.pgn.BaseVisitor[Setup]):
    def __init__(self) -> None:
        self._start, self._moves = "", list[str]()

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if tagname == "FEN":
            self._start = tagvalue
        elif tagname == "Variant" and tagvalue.lower() not in ("standard", "from position"):
            raise ValueError(f"it is {tagvalue}, and only standard chess is played")

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self._moves.append(move.uci())

    def result(self) -> Setup:
        return Setup(self._start, tuple(self._moves))
