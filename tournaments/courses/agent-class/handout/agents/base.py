class Agent:
    def step(self, board, me, opponent):
        """The (row, col) to play. The board is an 8x8 NumPy array."""
        raise NotImplementedError
