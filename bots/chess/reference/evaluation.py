"""How good a position is, in hundredths of a pawn: material, and where each piece stands.

A set of squares is a bitboard: an int with one bit for each square, from a1 (bit 0) to h8 (bit 63).
So `board.rooks & board.occupied_co[chess.WHITE]` is White's rooks, and `bit_count()` counts them,
which is far quicker than a loop over the board.
"""

from functools import lru_cache

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

VALUES = {PAWN: 100, KNIGHT: 300, BISHOP: 325, ROOK: 500, QUEEN: 900, KING: 0}
BISHOP_PAIR = 30
KING_STEP = 12  # for each step nearer to a king that is being hunted
FULL_PHASE = 24


def square_bonus(kind, file, rank):
    """In the middlegame and in the endgame. Files and ranks are 0 to 7, from the piece's side."""
    inward = min(file, 7 - file)  # 0 on the a- and h-files, 3 on the d- and e-files
    central = inward + min(rank, 7 - rank) - 3  # -3 in a corner, 3 in the centre
    undeveloped = 12 * (rank == 0)
    if kind == PAWN:  # first take the centre, and later run for promotion
        steps = rank - 1
        return 3 * inward * min(steps, 2) + steps**2, 4 * steps**2
    if kind == KNIGHT:
        return 9 * central - undeveloped, 7 * central
    if kind == BISHOP:
        return 4 * central - undeveloped, 4 * central
    if kind == ROOK:  # the opponent's pawns stand on the seventh rank
        return 3 * inward + 20 * (rank == 6), 0
    if kind == QUEEN:
        return central, 3 * central
    return 30 * (inward <= 1) - 25 * rank, 12 * central  # the king first hides, and later fights


# The piece-square tables, from White's side.
TABLES = {
    kind: [square_bonus(kind, file, rank) for rank in range(8) for file in range(8)]
    for kind in VALUES
}


def evaluate(board):
    """Positive if the position favours the side to move."""
    # The phase falls from 24 to 0 as pieces leave the board, and blends the two sets of tables.
    minors = (board.knights | board.bishops).bit_count()
    phase = min(minors + 2 * board.rooks.bit_count() + 4 * board.queens.bit_count(), FULL_PHASE)
    return army(board, board.turn, phase) - army(board, not board.turn, phase)


def army(board, color, phase):
    """What one side's pieces are worth."""
    own = board.occupied_co[color]
    return (
        worth(PAWN, color, board.pawns & own, phase)
        + worth(KNIGHT, color, board.knights & own, phase)
        + worth(BISHOP, color, board.bishops & own, phase)
        + worth(ROOK, color, board.rooks & own, phase)
        + worth(QUEEN, color, board.queens & own, phase)
        + worth(KING, color, board.kings & own, phase)
        + BISHOP_PAIR * ((board.bishops & own).bit_count() >= 2)
        + hunt(board, color)
    )


@lru_cache(maxsize=50_000)  # a move changes one or two bitboards, so most have been seen before
def worth(kind, color, bitboard, phase):
    total = 0
    for square in chess.SquareSet(bitboard):
        middlegame, endgame = TABLES[kind][square if color else chess.square_mirror(square)]
        total += VALUES[kind] + (middlegame * phase + endgame * (FULL_PHASE - phase)) // FULL_PHASE
    return total


def hunt(board, color):
    """Mate is too far off for the search to see, and a rook or queen cannot give it alone.

    The tables already drive the other king to the edge. This brings our own king up to help.
    """
    pieces = board.occupied & ~board.kings & ~board.pawns
    if not pieces or pieces & board.occupied_co[not color]:
        return 0
    steps = chess.square_manhattan_distance(board.king(color), board.king(not color))
    return KING_STEP * (14 - steps)
