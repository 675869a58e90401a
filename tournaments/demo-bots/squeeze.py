"""Leaves the opponent as few moves as it can."""


def find_best_move(turn):
    turn.report(depth=1, nodes=len(turn.legal_moves))
    return min(turn.legal_moves, key=lambda move: turn.position.play(move).mobility(turn.opponent))
