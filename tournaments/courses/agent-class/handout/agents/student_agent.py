from agents.base import Agent
from rules import legal_moves


class StudentAgent(Agent):
    def step(self, board, me, opponent):
        return legal_moves(board, me)[0]
