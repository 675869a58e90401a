"""Searches deeper as the game goes on, and never looks at the clock. It loses on time."""


def minimax(position, me, depth):
    if depth == 0 or position.is_over:
        return position.count(me)
    choose = max if position.to_move == me else min
    return choose(minimax(position.play(move), me, depth - 1) for move in position.legal_moves)


def find_best_move(turn):
    depth = (64 - turn.position.count(0)) // 2 - 1
    turn.report(depth=depth)
    return max(turn.legal_moves, key=lambda move: minimax(turn.position.play(move), turn.me, depth))
