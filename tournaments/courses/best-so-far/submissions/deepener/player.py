from itertools import count

from rules import after, legal_moves


def value(board, player, depth):
    moves = legal_moves(board, player) if depth else []
    if not moves:
        return sum(row.count(player) - row.count(3 - player) for row in board)
    return max(-value(after(board, move, player), 3 - player, depth - 1) for move in moves)


class Player:
    def __init__(self, color):
        self.color = color
        self.choices = []

    def go(self, board):
        results = {move: after(board, move, self.color) for move in legal_moves(board, self.color)}
        for depth in count():
            values = {move: -value(results[move], 3 - self.color, depth) for move in results}
            self.choices.append(max(values, key=values.get))
