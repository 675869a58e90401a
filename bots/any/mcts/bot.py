"""Monte Carlo tree search, with UCT. It plays the move that its random games favour.

Each round walks down the tree, adds one node, plays on at random, and counts the result in every
node that it passed. A result is from -1 for a loss to 1 for a win.

In a hidden game each round starts from a new guess at the position, and all share the one tree.
This is called information set MCTS.

Options:
    playouts=N       stop after N rounds, in place of searching until the time is up
    exploration=C    how much it tries moves that have done badly so far. The default is 1
"""

import random
from math import atan, inf, log, pi, sqrt

from referee.games import CHANCE

MOST_PLAYOUTS = 200_000  # so that the tree fits in memory
LONG_GAME = 64  # moves still to play. Then a random game says little, and costs much
SHORT_PLAYOUT = 2
LONGEST_PLAYOUT = 1000


class Node:
    """A move or an event, with how well it has done for the colour that made it."""

    __slots__ = ("children", "legal", "mover", "total", "untried", "visits", "wins_at_once")

    def __init__(self, mover):
        self.mover = mover
        self.visits = self.total = 0
        self.wins_at_once = False
        self.children = {}  # by mover and move, since guesses may differ on whose turn it is
        self.legal = self.untried = None  # listed late, since most nodes are visited once

    def promise(self, bonus):
        """UCB1: its mean result, plus more the less it has been tried."""
        return inf if self.wins_at_once else self.total / self.visits + bonus / sqrt(self.visits)


class Search:
    def __init__(self, game, position, exploration):
        self.game = game
        self.exploration = exploration
        self.me = game.color_to_move(position)
        self.root = Node(None)
        is_long = not self.is_over(self.play_on(position, LONG_GAME))
        self.length = SHORT_PLAYOUT if is_long and game.can_evaluate else LONGEST_PLAYOUT

    def one_round(self, start):
        path, position = self.descend(start)
        value = self.worth(self.play_on(position, self.length))
        for node in path:
            node.visits += 1
            node.total += value if node.mover == self.me else -value

    def descend(self, position):
        """The nodes from the root to a new one or to the end of the game, and that position."""
        game, node = self.game, self.root
        path = [node]
        while (move := self.choose(node, position)) is not None:
            mover, position = game.color_to_move(position), game.play(position, move)
            if (mover, move) not in node.children:
                new = node.children[mover, move] = Node(mover)
                if self.is_over(position) and not game.is_hidden:  # one guess proves nothing
                    new.wins_at_once = game.outcome(position).winner == mover
                return [*path, new], position
            node = node.children[mover, move]
            path.append(node)
        return path, position

    def choose(self, node, position):
        mover, children = self.game.color_to_move(position), node.children
        if mover == CHANCE:
            return self.game.roll(position, random)
        if node.legal is None or self.game.is_hidden:  # another guess may allow other moves
            node.legal = sorted(self.game.legal(position))
            random.shuffle(node.legal)
            node.untried = [move for move in node.legal if (mover, move) not in children]
        if node.untried:
            return node.untried.pop()
        bonus = self.exploration * sqrt(log(node.visits or 1))
        return max(node.legal, key=lambda move: children[mover, move].promise(bonus), default=None)

    def play_on(self, position, length):
        """At random, for so many moves at most, and never stopping where chance is to move."""
        game = self.game
        while True:
            if game.color_to_move(position) == CHANCE:
                position = game.play(position, game.roll(position, random))
            elif length and (moves := game.legal(position)):
                position, length = game.play(position, random.choice(moves)), length - 1
            else:
                return position

    def is_over(self, position):
        return self.game.color_to_move(position) != CHANCE and self.game.is_over(position)

    def worth(self, position):
        """If the playout was cut short, `evaluate` guesses. A blunder's worth is half a win."""
        game = self.game
        if game.is_over(position):
            winner = game.outcome(position).winner
            return 0 if winner is None else 1 if winner == self.me else -1
        lead = game.evaluate(position, self.me) if game.can_evaluate else 0
        return atan(lead / game.slip_and_blunder[1]) * 2 / pi

    def best(self):
        """The most visited move, and its node. One lucky playout cannot make that."""
        (_, move), node = max(
            self.root.children.items(),
            key=lambda item: (item[1].wins_at_once, item[1].visits, item[1].total),
        )
        return move, node


def start_of(turn):
    return turn.guess().state if turn.game.is_hidden else turn.state


def find_best_move(turn):
    if unknown := set(turn.options) - {"playouts", "exploration"}:
        raise ValueError(f"the options are playouts and exploration, not {unknown.pop()}")
    playouts = turn.options.get("playouts", MOST_PLAYOUTS)
    if not isinstance(playouts, int) or playouts < 1:
        raise ValueError(f"playouts must be a whole number from 1, not {playouts!r}")
    exploration = turn.options.get("exploration", 1)
    if not isinstance(exploration, int | float) or exploration < 0:
        raise ValueError(f"exploration must be a number from 0, not {exploration!r}")

    # When time runs out, the search is interrupted and the last move yielded is played.
    yield random.choice(turn.legal_names)
    if len(turn.legal_names) == 1 or (turn.game.is_hidden and turn.guess() is None):
        return
    search, next_look = Search(turn.game, start_of(turn), exploration), 1
    for done in range(1, playouts + 1):
        search.one_round(start_of(turn))
        if done in (next_look, playouts):
            move, node = search.best()
            turn.report(nodes=done, score=round(node.total / node.visits, 3))
            yield move
            if node.wins_at_once:
                return
            next_look += 1 + done // 20
