"""The bot to beat: it takes the most discs that it can, and breaks ties at random."""

import random


def find_best_move(turn):
    discs_after = {move: turn.position.play(move).count(turn.me) for move in turn.legal_moves}
    most = max(discs_after.values())
    turn.report(depth=1, nodes=len(discs_after))
    return random.choice([move for move, discs in discs_after.items() if discs == most])
