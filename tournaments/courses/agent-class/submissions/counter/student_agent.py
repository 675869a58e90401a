import numpy as np
from agents.base import Agent
from rules import after, legal_moves


class StudentAgent(Agent):
    def step(self, board, me, opponent):
        moves = legal_moves(board, me)
        discs = [np.count_nonzero(np.array(after(board, move, me)) == me) for move in moves]
        return moves[np.argmax(discs)]
