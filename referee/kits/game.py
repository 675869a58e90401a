from typing import NamedTuple

from referee.games import Game, Outcome


class Position(NamedTuple):
    """It never changes. It is plain data, so bots in every language are sent it."""

    squares: tuple  # row by row, each a colour or None
    to_move: str


class MyGame(Game):
    """Take turns to claim an empty square. Whoever first fills a row or a column wins.

    A move is a square's name, like "b2". With a full board and no winner, the game is drawn.
    """

    # The docstring above is the rules, as students read them.
    name = "my-game"
    colors = ("black", "white")  # the first one starts
    parameters = {"size": 3}  # each becomes an attribute: --game my-game.py:size=4

    def __init__(self):
        if not 2 <= self.size <= 26:
            raise ValueError("`size` must be from 2 to 26")
        letters = "abcdefghijklmnopqrstuvwxyz"[: self.size]
        self.names = [f"{letter}{row + 1}" for row in range(self.size) for letter in letters]

    def initial(self):
        return Position((None,) * self.size**2, self.colors[0])

    def color_to_move(self, position):
        return position.to_move

    def legal(self, position):
        """The moves, as text. With none, the game is over."""
        if self.winner(position):
            return []
        return [self.names[n] for n, owner in enumerate(position.squares) if not owner]

    def play(self, position, move):
        """A new position: the old one must stay as it is."""
        squares = list(position.squares)
        squares[self.names.index(move)] = position.to_move
        return Position(tuple(squares), self.other(position.to_move))

    def outcome(self, position):
        """Of a game that is over. With no winner, it is a draw."""
        return Outcome(self.winner(position))

    def grid(self, position):
        """The picture: rows of squares, each a colour or None."""
        starts = range(0, self.size**2, self.size)
        return [position.squares[start : start + self.size] for start in starts]

    def winner(self, position):
        rows = self.grid(position)
        for line in [*rows, *zip(*rows, strict=True)]:
            if line[0] and len(set(line)) == 1:
                return line[0]
        return None
