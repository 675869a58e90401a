import os

import numpy as np
from agents.base import Agent
from rules import after, legal_moves


class ModelAgent(Agent):
    def __init__(self):
        self.worth = np.loadtxt(os.environ["SQUARE_MODEL"])

    def step(self, board, me, opponent):
        def value(move):
            discs = np.array(after(board, move, me))
            return self.worth[discs == me].sum() - self.worth[discs == opponent].sum()

        return max(legal_moves(board, me), key=value)
