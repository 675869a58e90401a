from rules import legal_moves


class Player:
    def __init__(self, color):
        self.color = color
        self.choices = []

    def go(self, board):
        moves = legal_moves(board, self.color)
        self.choices = sorted(moves, key=lambda move: sum(line in (0, 7) for line in move))
