"""Chess moves as people and bots write them, rightly or wrongly."""

import re
from contextlib import suppress
from itertools import pairwise

import chess

_HIGHEST_NUMBER = 9999
_UCI = re.compile(r"([a-h][1-8])([a-h][1-8])([qrbn]?)")
_NOT_A_MOVE = re.compile(r"\{[^{}]*\}|1-0|0-1|1/2-1/2|\b\d+\s*[.…]+|\$\d+|e\.p\.|[.…,;\"'*]")
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×–", "KQRBNKQRBNx-", "♙♟!?")  # noqa: RUF001


def read_move(board: chess.Board, text: str) -> str:
    """From UCI or algebraic notation, to UCI. Text that is no legal move comes back unread."""
    word = "".join(text.translate(_FIGURINES).split())
    # As typed comes first, since bxc3 is a pawn's move and Bxc3 a bishop's.
    for spelling in (word, word.lower(), word.capitalize(), word.upper()):
        with suppress(ValueError):
            if move := board.parse_san(spelling):
                return move.uci()
    return word


def read_line(text: str, start: str = "") -> list[str]:
    """Such as "e2e4 e7e5" or "1. e4 e5 2. Nf3". It stops after the first move that is not legal."""
    board, moves = chess.Board(start or chess.STARTING_FEN), []
    for word in _NOT_A_MOVE.sub(" ", text).split():
        moves.append(read_move(board, word))
        try:
            if not board.push_uci(moves[-1]):
                break
        except ValueError:
            break
    return moves


def read_fen(text: str) -> chess.Board | None:
    """Or a line of EPD, whose operations are ignored, but for the two counts of moves."""
    fields = text.replace(";", " ").split()
    if not fields or fields[0].count("/") < 4:
        return None
    if len(fields) < 4:
        raise ValueError("it needs the pieces, the side to move, castling and en passant")
    counts = fields[4:6]
    if not (counts[1:] and "".join(counts).isdecimal()):
        operations = dict(pairwise(fields[4:]))
        counts = [operations.get("hmvc", "0"), operations.get("fmvn", "1")]
    try:
        board = chess.Board(" ".join([*fields[:4], *counts]))
    except ValueError as error:
        raise ValueError(re.sub(r"( in position part of| in)? fen.*", "", str(error))) from None
    if board.fullmove_number > _HIGHEST_NUMBER:
        raise ValueError(f"its move number is over {_HIGHEST_NUMBER:,}")
    if faults := board.status() & ~chess.STATUS_IMPOSSIBLE_CHECK:
        words = str(next(iter(faults)).name).lower().replace("_", " ")
        is_960 = faults == chess.STATUS_INVALID_CASTLING_RIGHTS
        raise ValueError(f"it cannot arise ({words})" + ", and Chess960 is not played" * is_960)
    return board


def why_illegal(board: chess.Board, text: str) -> str:
    if (meant := read_move(board, text)) in (move.uci() for move in board.legal_moves):
        return f"Moves are in UCI notation, in which that is {meant}."
    if not (found := _UCI.fullmatch(text)):
        return "That is not a move in UCI notation, like e2e4 or e7e8q."
    start, end = chess.parse_square(found[1]), chess.parse_square(found[2])
    piece = board.piece_at(start)
    if piece is None:
        return f"There is no piece on {found[1]}."
    name = f"{chess.piece_name(piece.piece_type)} on {found[1]}"
    if piece.color != board.turn:
        return f"The {name} is the opponent's. Does each push() have its pop()?"
    if chess.Move(start, end, chess.QUEEN) in board.legal_moves:
        return f"A promotion names its piece, like {found[1]}{found[2]}q."
    if found[3] and chess.Move(start, end) in board.legal_moves:
        return "Only a pawn that reaches the last rank is promoted."
    if start != end and board.is_pseudo_legal(chess.Move.from_uci(text)):
        return "That leaves its king in check."
    return f"The {name} cannot move to {found[2]}."
