"""Plays any legal move."""

import random


def find_best_move(turn):
    return random.choice(turn.legal_moves)
