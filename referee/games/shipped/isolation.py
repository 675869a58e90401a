from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from referee.games import CHANCE, Cell, CellId, Game, Outcome, Piece, Scene

OPEN = "."
CLOSED = "#"
LEAPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


class Knights(NamedTuple):
    board: str
    white: str | None
    black: str | None
    to_move: str


class Isolation(Game[Knights]):
    """Leave the other knight with no move. White and Black have one each, and White moves first.

    Your first move puts your knight on any open square. After that it moves as in chess: two
    squares one way and one to the side, over anything between. It must land on an open square, and
    that square is then closed for the rest of the game.

    Before the first move, chance closes `blocked` squares, in one event like `block a1 c4 f2`.

    A move is the square that you land on, like `c3`. `a1` is the top left.

    In a position, `board` has a character for each square, row by row from the top left: `.` if
    it is open, and `#` if it is closed. `white` and `black` are the squares of the knights, once
    they are placed. `to_move` is a colour.
    """

    name = "isolation"
    title = "Isolation"
    colors = ("white", "black")
    parameters = {"size": 7, "blocked": 0}
    size: int
    blocked: int
    forced_passes = False
    move_form = 'as the square that your knight lands on, like "c3"'
    lead_unit = "moves"

    def __init__(self) -> None:
        if not 3 <= self.size <= 16:
            raise ValueError("`size` must be from 3 to 16.")
        if not 0 <= self.blocked <= self.size**2 // 2:
            raise ValueError(f"`blocked` must be from 0 to {self.size**2 // 2}, half the board.")
        self.has_chance = self.blocked > 0
        self.typical_plies = (self.size**2 - self.blocked) * 2 // 3
        self.files = list(ascii_lowercase[: self.size])
        self.ranks = [str(rank + 1) for rank in range(self.size)]
        inside = range(self.size)
        names = {(r, c): self.files[c] + self.ranks[r] for r in inside for c in inside}
        self.squares = {name: square for square, name in enumerate(names.values())}
        self.leaps = {
            name: [names[r + dr, c + dc] for dr, dc in LEAPS if (r + dr, c + dc) in names]
            for (r, c), name in names.items()
        }

    def initial(self) -> Knights:
        return Knights(OPEN * self.size**2, None, None, CHANCE if self.blocked else "white")

    def color_to_move(self, position: Knights) -> str:
        return position.to_move

    def roll(self, position: Knights, random: Random) -> str:
        return " ".join(["block", *sorted(random.sample(list(self.squares), self.blocked))])

    def legal(self, position: Knights) -> list[str]:
        return self._moves(position, position.to_move)

    def _knight(self, position: Knights, color: str) -> str | None:
        return position.white if color == "white" else position.black

    def _moves(self, position: Knights, color: str) -> list[str]:
        knight = self._knight(position, color)
        in_reach = self.leaps[knight] if knight else self.squares
        return [name for name in in_reach if position.board[self.squares[name]] == OPEN]

    def play(self, position: Knights, move: str) -> Knights:
        board, white, black, mover = position
        for name in move.removeprefix("block").split():
            square = self.squares[name]
            board = board[:square] + CLOSED + board[square + 1 :]
        if mover == "white":
            return Knights(board, move, black, "black")
        return Knights(board, white, move if mover == "black" else None, "white")

    def outcome(self, position: Knights) -> Outcome:
        return Outcome(self.other(position.to_move), reason="by leaving no move")

    def evaluate(self, position: Knights, color: str) -> float:
        """How many more moves this colour has than its opponent. An unplaced knight has eight."""
        mine, theirs = (len(self._moves(position, c)) for c in (color, self.other(color)))
        return min(mine, len(LEAPS)) - min(theirs, len(LEAPS))

    def explain_illegal(self, position: Knights, move: str) -> str:
        if move not in self.squares:
            return f"Give the square that you land on, from a1 to {[*self.squares][-1]}."
        if position.board[self.squares[move]] == CLOSED:
            return f"The square {move} is closed."
        return f"It is not a knight's move from {self._knight(position, position.to_move)}."

    def scene(self, position: Knights, viewer: str | None) -> Scene:
        knights = {position.white: "white", position.black: "black"}
        cells, pieces = [], []
        for name, square in self.squares.items():
            row, column = divmod(square, self.size)
            cells.append(Cell(name, (row, column), tint="light" if (row + column) % 2 else "dark"))
            if name in knights:
                pieces.append(Piece(name, knights[name], "knight"))
            elif position.board[square] == CLOSED:
                pieces.append(Piece(name, kind="block"))
        files, ranks = self.files, self.ranks
        return Scene(cells, pieces, columns=files, rows=ranks, ground="wood", token="knight")

    def touches(self, position: Knights, move: str) -> list[CellId]:
        if position.to_move == CHANCE:
            return []
        knight = self._knight(position, position.to_move)
        return [knight, move] if knight else [move]
