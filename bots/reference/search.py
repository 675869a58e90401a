"""Minimax, and minimax with alpha-beta pruning. Both give the same value.

Values are always from our side: we choose the highest, and the opponent the lowest. Whose choice
it is comes from `position.to_move`, not from the depth, because after a pass the same player
moves twice in a row.
"""

from math import inf

from evaluation import SQUARE_PROMISE, evaluate


class Search:
    def __init__(self, me, pruning=True):
        self.me = me
        self.pruning = pruning
        self.nodes = 0
        self.best_last_time = {}  # position -> its best move in the last search that reached it

    def best_move(self, position, depth):
        """Our best move, looking `depth` moves ahead, and its value."""
        best, best_value = None, -inf
        for move in self.ordered_moves(position):
            after = position.play(move)
            if self.pruning:
                value = self.alpha_beta(after, depth - 1, best_value, inf)
            else:
                value = self.minimax(after, depth - 1)
            if value > best_value:
                best, best_value = move, value
        self.best_last_time[position] = best
        return best, best_value

    def minimax(self, position, depth):
        self.nodes += 1
        if depth == 0 or position.is_over:
            return evaluate(position, self.me)
        values = [self.minimax(position.play(move), depth - 1) for move in position.legal_moves]
        return max(values) if position.to_move == self.me else min(values)

    def alpha_beta(self, position, depth, alpha, beta):
        """Elsewhere, we are already sure of `alpha` and the opponent of `beta`.

        Once the two meet, one of us will avoid this position, so its other moves do not matter.
        """
        self.nodes += 1
        if depth == 0 or position.is_over:
            return evaluate(position, self.me)
        our_choice = position.to_move == self.me
        for move in self.ordered_moves(position):
            value = self.alpha_beta(position.play(move), depth - 1, alpha, beta)
            if our_choice and value > alpha:
                alpha = value
                self.best_last_time[position] = move
            elif not our_choice and value < beta:
                beta = value
                self.best_last_time[position] = move
            if alpha >= beta:
                break
        return alpha if our_choice else beta

    def ordered_moves(self, position):
        """Likely best first: the sooner the best move is tried, the more is pruned."""
        moves = sorted(position.legal_moves, key=SQUARE_PROMISE.get, reverse=True)
        if favourite := self.best_last_time.get(position):
            moves.remove(favourite)
            moves.insert(0, favourite)
        return moves
