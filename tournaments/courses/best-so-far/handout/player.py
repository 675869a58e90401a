from rules import legal_moves


class Player:
    def __init__(self, color):
        self.color = color
        self.choices = []  # when time is up, the last of these is played

    def go(self, board):
        self.choices.append(legal_moves(board, self.color)[0])
