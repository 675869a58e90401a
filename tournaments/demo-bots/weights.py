"""Looks two moves ahead, and adds up a weight for each square."""

QUARTER = [[50, -10, 6, 3], [-10, -25, -2, -1], [6, -2, 1, 0], [3, -1, 0, 0]]
WEIGHTS = [row + row[::-1] for row in QUARTER + QUARTER[::-1]]


def value(position, me, depth):
    if depth == 0 or position.is_over:
        board = position.board
        squares = ((board[row][col], WEIGHTS[row][col]) for row in range(8) for col in range(8))
        return sum(weight if disc == me else -weight for disc, weight in squares if disc)
    choose = max if position.to_move == me else min
    return choose(value(position.play(move), me, depth - 1) for move in position.legal_moves)


def find_best_move(turn):
    turn.report(depth=2)
    return max(turn.legal_moves, key=lambda move: value(turn.position.play(move), turn.me, 1))
