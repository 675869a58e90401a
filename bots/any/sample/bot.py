"""The bot to beat: it looks one move ahead, and breaks ties at random."""

import random
from math import inf
from statistics import fmean

from referee.games import CHANCE

WIN = 1e12  # more than any unfinished position is worth
TRIES = 20  # of a move that chance follows
GUESSES = 8  # at the position, in a hidden game


def find_best_move(turn):
    game, best = turn.game, -inf
    moves = random.sample(turn.legal_names, len(turn.legal_names))
    yield moves[0]  # if time runs out, the last move yielded is played
    if game.is_hidden and turn.guess() is None:
        return  # there is no position to look ahead from
    positions = [turn.guess().state for _ in range(GUESSES)] if game.is_hidden else [turn.state]
    for nodes, move in enumerate(moves, 1):
        value = fmean(worth_of_move(game, position, move) for position in positions)
        turn.report(depth=1, nodes=nodes)
        if value > best:
            best = value
            yield move


def worth_of_move(game, position, move):
    me, after = game.color_to_move(position), game.play(position, move)
    tries = TRIES if game.color_to_move(after) == CHANCE else 1
    return fmean(worth(game, after, me) for _ in range(tries))


def worth(game, position, me):
    while game.color_to_move(position) == CHANCE:
        position = game.play(position, game.roll(position, random))
    if game.is_over(position):
        winner = game.outcome(position).winner
        return 0 if winner is None else WIN if winner == me else -WIN
    return game.evaluate(position, me) if game.can_evaluate else 0
