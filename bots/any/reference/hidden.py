"""Search in a hidden game: guess what is hidden, search as if it were true, and take the average.

This is called determinization. Each search takes both players to know everything. So it never
bluffs, and never makes a move just to learn something.
"""

import random

from evaluation import as_lead
from search import Search

GUESSES = 16


def better_moves(turn, deepest, pruning):
    """Yields the move that is best on average, at each depth."""
    game, moves = turn.game, random.sample(turn.legal_names, len(turn.legal_names))
    yield moves[0]
    if len(moves) == 1 or turn.guess() is None:
        return
    searches = [Search(game, turn.guess().state, pruning) for _ in range(GUESSES)]
    for depth in range(1, deepest + 1):
        totals = dict.fromkeys(moves, 0)
        for search in searches:
            search.has_guessed = False
            for move in moves:  # an average needs every value, so none is pruned here
                totals[move] += search.alpha_beta(game.play(search.root, move), depth - 1)
            if depth == 1:  # even one guess is better than none
                yield max(moves, key=totals.get)
        moves.sort(key=totals.get, reverse=True)  # ties stay as the last depth left them
        score = as_lead(game, totals[moves[0]] / GUESSES)
        turn.report(depth=depth, score=score, nodes=sum(search.nodes for search in searches))
        yield moves[0]
        if not any(search.has_guessed for search in searches):  # each saw every line to its end
            return
