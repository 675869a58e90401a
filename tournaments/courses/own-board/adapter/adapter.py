"""Tells the student's program each of the opponent's moves. It is called for its passes too."""

from functools import cache

from referee.sdk.adapters import Pipe, opponent_moves

program_for = cache(lambda me: Pipe("./player", "Black" if me == 1 else "White"))


def find_best_move(turn):
    program = program_for(turn.me)
    for move in opponent_moves(turn):
        x, y = ("abcdefgh".index(move[0]), int(move[1]) - 1) if move else (-1, -1)
        program.send(f"{x} {y} {int(1000 * turn.bank_left())}")
        x, y = program.read_numbers(2)
    return y, x
