"""Minimax with alpha-beta pruning, and an average where chance moves: expectimax.

Values are always from our side: we choose the highest, and the opponent the lowest. Whose choice
it is comes from `color_to_move`, not from the depth, because a player may move twice in a row.
"""

import random
from collections import Counter
from math import inf

from evaluation import UNPROVEN, guess, result

from referee.games import CHANCE

DEEPEST = 100  # well within Python's limit on recursion
MOST_EVENTS = 36  # with more than these, a few are drawn to stand for all
DRAWS = 8


class Search:
    def __init__(self, game, root, pruning=True):
        self.game = game
        self.root = root
        self.pruning = pruning
        self.me = game.color_to_move(root)
        self.moves = sorted(game.legal(root))
        random.shuffle(self.moves)  # to break ties
        self.value = 0  # of the best move, which is kept at the front of `moves`
        self.nodes = 0
        self.has_guessed = False
        self.cutoffs = {color: Counter() for color in game.colors}  # by move

    @property
    def is_exact(self):
        """The last search saw every line to its end, or found a sure win or loss."""
        return not self.has_guessed or abs(self.value) == 1

    def better_moves(self, depth):
        """Yields each move that beats those before it, looking `depth` moves ahead.

        The best of the last depth goes first. So a search that is cut short has lost nothing.
        """
        self.value, self.has_guessed = -inf, False
        for move in list(self.moves):
            value = self.alpha_beta(self.game.play(self.root, move), depth - 1, self.value, 1)
            if value > self.value:
                self.value = value
                self.moves.remove(move)
                self.moves.insert(0, move)
                yield move

    def alpha_beta(self, position, depth, alpha=-1, beta=1):
        """Elsewhere, we are already sure of `alpha` and the opponent of `beta`.

        Once the two meet, one of us will avoid this position, so its other moves do not matter.
        """
        game = self.game
        self.nodes += 1
        mover = game.color_to_move(position)
        if mover == CHANCE:
            return self.average(position, depth)
        moves = game.legal(position) if depth else []
        if not moves and game.is_over(position):
            return result(game, position, self.me)
        if not moves:
            self.has_guessed = True
            return guess(game, position, self.me)

        # A move that was good elsewhere is likely good here. The sooner it is tried, the more is
        # pruned. This is called the history heuristic.
        cutoffs, best = self.cutoffs[mover], -inf if mover == self.me else inf
        for move in sorted(moves, key=cutoffs.__getitem__, reverse=True):
            value = self.alpha_beta(game.play(position, move), depth - 1, alpha, beta)
            if mover == self.me:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if self.pruning and alpha >= beta:
                cutoffs[move] += depth * depth
                break
        return best

    def average(self, position, depth):
        """An event is nobody's move, so it uses up no depth."""
        game = self.game
        weights = game.chances(position)
        is_complete = 0 < len(weights) <= MOST_EVENTS
        if not is_complete:
            weights = Counter(game.roll(position, random) for _ in range(DRAWS))
        values = []
        for event, weight in weights.items():
            after = game.play(position, event)
            while game.color_to_move(after) == CHANCE:  # a run of events has too many branches
                after, is_complete = game.play(after, game.roll(after, random)), False
            values.append(weight * self.alpha_beta(after, depth))
        self.has_guessed |= not is_complete
        return sum(values) / sum(weights.values()) * (1 if is_complete else UNPROVEN)
