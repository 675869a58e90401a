"""Tries each move with a few random games, and plays the one that did best."""

import random

GAMES_PER_MOVE = 8


def discs_after_random_game(position, me):
    while not position.is_over:
        position = position.play(random.choice(position.legal_moves))
    return position.count(me)


def find_best_move(turn):
    def promise(move):
        after = turn.position.play(move)
        return sum(discs_after_random_game(after, turn.me) for _ in range(GAMES_PER_MOVE))

    return max(turn.legal_moves, key=promise)
