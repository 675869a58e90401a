"""The bot to beat: it mates in one if it can, or takes the dearest piece, and never looks ahead."""

import random

import chess

VALUES = {None: 0, chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
MATE = 100


def gain(board, move):
    taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    board.push(move)
    is_mate = board.is_checkmate()
    board.pop()
    return MATE if is_mate else VALUES[taken] + VALUES[move.promotion]


def find_best_move(turn):
    gains = {move: gain(turn.board, move) for move in turn.legal_moves}
    most = max(gains.values())
    turn.report(depth=1, nodes=len(gains))
    return random.choice([move for move, value in gains.items() if value == most])
