"""Judges a game of chess with a UCI engine. It is the user's own choice, so it is not confined."""

import os
import shutil
from collections.abc import Callable
from typing import TYPE_CHECKING

from referee.arena import GameRecord
from referee.errors import InputError
from referee.practice.analysis.judging import Analysis, Judgement
from referee.text import one_line

if TYPE_CHECKING:
    import chess.engine

_MOST_PAWNS = 10  # a greater lead, or a mate, is no more won than this
_MOST_SECONDS = 10  # for one search


def find_engine(name: str | None) -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    if found := shutil.which(name or "stockfish", path=path):
        return found
    if name:
        raise InputError(f"--engine: {name} is not a program that can be run.")
    raise InputError("Chess is analysed by a UCI engine. Install stockfish, or give --engine PATH.")


def analyse_with(
    program: str, record: GameRecord, depth: int, on_move: Callable[[], None]
) -> Analysis:
    import chess.engine

    board, moves = chess.Board(record.start or chess.STARTING_FEN), []
    for opening_move in record.opening:
        board.push_uci(opening_move)
    limit = chess.engine.Limit(depth=depth, time=_MOST_SECONDS)
    try:
        with chess.engine.SimpleEngine.popen_uci(program) as engine:
            for move in record.moves:
                played, found = chess.Move.from_uci(move.move), engine.analyse(board, limit)
                best, value = found["pv"][0], _pawns(found)
                best_value = value
                if best != played:
                    value = _pawns(engine.analyse(board, limit, root_moves=[played]))
                if value >= best_value:
                    best, best_value = played, value
                turn = board.fullmove_number, move.color, move.move
                moves.append(Judgement(*turn, value, best.uci(), best_value, exact=False))
                board.push(played)
                on_move()
    except (chess.engine.EngineError, TimeoutError, LookupError) as error:
        cause = one_line(str(error), 100) or "no answer"
        raise InputError(f"{program} did not analyse as a UCI engine does: {cause}.") from None
    return Analysis(depth, moves)


def _pawns(found: "chess.engine.InfoDict") -> float:
    centipawns = found["score"].relative.score(mate_score=100_000)
    return min(max(centipawns / 100, -_MOST_PAWNS), _MOST_PAWNS)
