"""The plainest search there is: every move, to depth 4, counting material and nothing else.

It has no pruning, and it stops dead in the middle of an exchange. `reference` mends both.

Options:
    depth=N   search to depth N, in place of 4. If time runs out, the deepest finished search plays
"""

import random

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 325, chess.ROOK: 500, chess.QUEEN: 900}
MATE = 100_000
DEPTH = 4


def material(board):
    """How far ahead the side to move is, in hundredths of a pawn."""
    mine, theirs = board.turn, not board.turn
    return sum(
        value * (len(board.pieces(kind, mine)) - len(board.pieces(kind, theirs)))
        for kind, value in VALUES.items()
    )


class Search:
    def __init__(self, board):
        self.board = board
        self.nodes = 0

    def negamax(self, depth):
        """What the position is worth to the side to move."""
        if depth == 0:
            return material(self.board)
        values = [self.value_of(move, depth) for move in list(self.board.legal_moves)]
        if values:
            return max(values)
        # With more depth left, the mate came sooner, which is worse for the loser.
        return -MATE - depth if self.board.is_check() else 0

    def value_of(self, move, depth):
        """One side's gain is the other's loss, so a minus sign does the work of min and max."""
        self.nodes += 1
        self.board.push(move)
        value = -self.negamax(depth - 1)
        self.board.pop()
        return value


def find_best_move(turn):
    if unknown := set(turn.options) - {"depth"}:
        raise ValueError(f"the only option is depth, not {unknown.pop()}")
    deepest = turn.options.get("depth", DEPTH)
    if type(deepest) is not int or deepest < 1:
        raise ValueError(f"depth must be a whole number from 1 up, not {deepest!r}")

    # Most moves tie on material. Always taking the first would rock one piece to and fro.
    moves = random.sample(turn.legal_moves, len(turn.legal_moves))
    search = Search(turn.board)
    try:
        for depth in range(1, deepest + 1):
            values = {move: search.value_of(move, depth) for move in moves}
            best = max(values, key=values.get)
            turn.report(depth=depth, score=values[best] / 100, nodes=search.nodes)
            yield best
    finally:
        turn.report(nodes=search.nodes)  # with those of the unfinished depth
