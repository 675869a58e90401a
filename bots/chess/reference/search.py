"""Minimax, and minimax with alpha-beta pruning. Both give the same value.

Both are in negamax form: a value is always for the side to move, so the value of a move is minus
that of the position after it. There is one board, and each move is pushed on it and popped again.
"""

from collections import Counter
from math import inf

import chess
from evaluation import VALUES, evaluate

DEEPEST = 64
MATE = 100_000  # less one for each move on the way, so that the quickest mate is the best
DRAW = 0
FREE_CAPTURES = 4  # after this many in a row, quiescence only takes back on the same square


def is_mate(value):
    return abs(value) > MATE / 2


def identity(board):
    """The same for two boards if the rule of repetition calls them the same position."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    rights = board.castling_rights, board.has_legal_en_passant()
    return *pieces, board.occupied_co[chess.WHITE], board.turn, *rights


def earlier_positions(board):
    """Those that can come again: nothing from before the last capture or pawn move can."""
    past = board.copy(stack=board.halfmove_clock)
    while past.move_stack:
        past.pop()
        yield identity(past)


class Search:
    def __init__(self, board, pruning=True):
        self.board = board
        self.pruning = pruning
        self.nodes = 0
        self.root_ply = board.ply()
        # Every position on the way to this one, in the game and then in the search.
        self.line = [*earlier_positions(board), identity(board)]
        self.best_last_time = {}  # position -> its best move in the last search that reached it
        self.cutoffs = Counter()  # (from, to) -> how much that move has pruned, in any position

    def best_move(self, depth):
        """The best move, looking `depth` moves ahead, and its value."""
        best, best_value = None, -inf
        for move in self.ordered_moves():
            self.push(move)
            if self.pruning:
                value = -self.alpha_beta(depth - 1, -inf, -best_value)
            else:
                value = -self.minimax(depth - 1, -best_value)
            self.pop()
            if value > best_value:
                best, best_value = move, value
        self.best_last_time[self.line[-1]] = best
        return best, best_value

    def minimax(self, depth, enough=inf):
        """Tries every move. Only quiescence stops at `enough`, or it would swamp the rest."""
        if (result := self.result()) is not None:
            return result
        if depth == 0:
            return self.quiescence(-inf, enough)
        best_value = -inf
        for move in self.ordered_moves():
            self.push(move)
            best_value = max(best_value, -self.minimax(depth - 1, -best_value))
            self.pop()
        return best_value

    def alpha_beta(self, depth, alpha, beta):
        """Elsewhere, the side to move is already sure of `alpha`, and can be held to `beta`.

        Once the two meet, the opponent will avoid this position, so its other moves do not matter.
        """
        if (result := self.result()) is not None:
            return result
        if depth == 0:
            return self.quiescence(alpha, beta)
        for move in self.ordered_moves():
            self.push(move)
            value = -self.alpha_beta(depth - 1, -beta, -alpha)
            self.pop()
            if value > alpha:
                alpha = value
                self.best_last_time[self.line[-1]] = move
            if alpha >= beta:
                self.cutoffs[move.from_square, move.to_square] += depth * depth
                break
        return alpha

    def quiescence(self, alpha, beta, played=0):
        """Play out the captures, since a count of material in mid-exchange means nothing."""
        if self.board.is_check():
            moves = list(self.board.legal_moves)
            if not moves:
                return self.mated()
        else:
            alpha = max(alpha, evaluate(self.board))  # nobody is forced to capture
            if alpha >= beta:
                return alpha
            moves = self.sound_captures(played)
        for move in sorted(moves, key=self.promise, reverse=True):
            self.push(move)
            alpha = max(alpha, -self.quiescence(-beta, -alpha, played + 1))
            self.pop()
            if alpha >= beta:
                break
        return alpha

    def result(self):
        """The value of a game that is over, or else None."""
        board = self.board
        if not board.legal_moves:
            return self.mated() if board.is_check() else DRAW
        # It takes three times to draw, but what is best twice will be best a third time. So the
        # side that is ahead steers clear of any repetition, and the side that is behind seeks it.
        is_repeated = self.line.count(self.line[-1]) > 1
        if is_repeated or board.halfmove_clock >= 100 or board.is_insufficient_material():
            return DRAW
        return None

    def mated(self):
        return -MATE + self.board.ply() - self.root_ply

    def sound_captures(self, played):
        """With promotions. Given bitboards, python-chess makes only the moves between them."""
        board = self.board
        if played >= FREE_CAPTURES:
            moves = [*board.generate_legal_moves(to_mask=chess.BB_SQUARES[board.peek().to_square])]
        else:
            moves = [*board.generate_legal_captures()]
            last_but_one = chess.BB_RANK_7 if board.turn == chess.WHITE else chess.BB_RANK_2
            if runners := board.pawns & board.occupied_co[board.turn] & last_but_one:
                moves += board.generate_legal_moves(runners, ~board.occupied & chess.BB_ALL)
        return [move for move in moves if self.gain(move) > 0]

    def gain(self, move):
        """A guess at the material that a move wins: if the square is defended, the piece is lost.

        An even trade counts as a small gain, since the opponent may be unable to take back.
        """
        board = self.board
        taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
        won = VALUES.get(taken, 0) + VALUES[chess.QUEEN] * (move.promotion == chess.QUEEN)
        if won and board.is_attacked_by(not board.turn, move.to_square):
            return won - VALUES[board.piece_type_at(move.from_square)] + VALUES[chess.PAWN] // 2
        return won

    def promise(self, move):
        """Captures by what they win, then quiet moves by what they have pruned, then the rest."""
        return self.gain(move), self.cutoffs.get((move.from_square, move.to_square), 0)

    def ordered_moves(self):
        """Likely best first: the sooner the best move is tried, the more is pruned."""
        favourite = self.best_last_time.get(self.line[-1])
        if favourite:
            yield favourite  # if this one prunes, the others are never even listed
        others = [move for move in self.board.legal_moves if move != favourite]
        yield from sorted(others, key=self.promise, reverse=True)

    def push(self, move):
        self.nodes += 1
        self.board.push(move)
        self.line.append(identity(self.board))

    def pop(self):
        self.board.pop()
        self.line.pop()
