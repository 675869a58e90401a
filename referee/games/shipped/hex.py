from collections import deque
from string import ascii_lowercase
from typing import NamedTuple

from referee.games import Cell, CellId, Game, Outcome, Piece, Scene

EMPTY = "."
SWAP = "swap"
OWNERS = {"r": "red", "b": "blue"}
STEPS = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]


class Stones(NamedTuple):
    board: str
    to_move: str
    plies: int
    winner: str | None


class Hex(Game[Stones]):
    """Join your two edges. Red and Blue take turns to put a stone on an empty cell, Red first.

    Red wins with a chain of stones from the top row to the bottom row. Blue wins with a chain from
    the left column to the right column. There are no draws. Each row is half a cell to the right
    of the one above, so `b2` touches `b1`, `c1`, `a2`, `c2`, `a3` and `b3`.

    With `swap=true`, Blue may answer the first move with `swap`. The red stone turns blue, and its
    row and column are exchanged, so `c1` becomes `a3`. Then Red moves.

    A move is a cell: the letter of its column and the number of its row. `a1` is the top left.

    In a position, `board` has a letter for each cell, row by row from the top left: `r`, `b`, or
    `.` if it is empty. `to_move` is a colour, and `plies` counts the moves so far. `winner` is a
    colour once there is a chain.
    """

    name = "hex"
    title = "Hex"
    colors = ("red", "blue")
    parameters = {"size": 11, "swap": True}
    size: int
    swap: bool
    forced_passes = False
    move_form = 'as the name of a cell, like "b2"'
    lead_unit = "stones"
    slip_and_blunder = (1, 3)

    def __init__(self) -> None:
        if not 2 <= self.size <= 26:
            raise ValueError("`size` must be from 2 to 26.")
        size, inside = self.size, range(self.size)
        self.typical_plies = size * size * 2 // 3
        places = [(row, column) for row in inside for column in inside]
        self.cells = {f"{ascii_lowercase[c]}{r + 1}": r * size + c for r, c in places}
        self.neighbours = [
            [(r + dr) * size + c + dc for dr, dc in STEPS if r + dr in inside and c + dc in inside]
            for r, c in places
        ]
        cells = range(size * size)
        self.edges = {
            "red": (cells[:size], cells[-size:]),
            "blue": (cells[::size], cells[size - 1 :: size]),
        }

    def initial(self) -> Stones:
        return Stones(EMPTY * self.size**2, "red", 0, None)

    def color_to_move(self, position: Stones) -> str:
        return position.to_move

    def legal(self, position: Stones) -> list[str]:
        if position.winner:
            return []
        moves = [c for c, held in zip(self.cells, position.board, strict=True) if held == EMPTY]
        return [*moves, SWAP] if self.swap and position.plies == 1 else moves

    def play(self, position: Stones, move: str) -> Stones:
        board, mover, plies, _ = position
        if move == SWAP:
            row, column = divmod(board.index("r"), self.size)
            board, cell = self.initial().board, column * self.size + row
        else:
            cell = self.cells[move]
        board = board[:cell] + mover[0] + board[cell + 1 :]
        chain = self._chain(board, cell)
        has_won = not any(map(chain.isdisjoint, self.edges[mover]))
        return Stones(board, self.other(mover), plies + 1, mover if has_won else None)

    def _chain(self, board: str, start: int) -> set[int]:
        chain, to_visit = {start}, [start]
        while to_visit:
            for cell in self.neighbours[to_visit.pop()]:
                if board[cell] == board[start] and cell not in chain:
                    chain.add(cell)
                    to_visit.append(cell)
        return chain

    def outcome(self, position: Stones) -> Outcome:
        return Outcome(position.winner, reason="with a chain across the board")

    def evaluate(self, position: Stones, color: str) -> float:
        """How many fewer stones this colour needs than its opponent."""
        return self._needs(position.board, self.other(color)) - self._needs(position.board, color)

    def _needs(self, board: str, color: str) -> int:
        """A breadth-first search from edge to edge, in which one's own stones cost nothing."""
        near, far = self.edges[color]
        queue, seen = deque[tuple[int, int]](), set[int]()
        reached, stones = list(near), 0
        while True:
            for cell in reached:
                if cell not in seen and board[cell] == EMPTY:
                    queue.append((cell, stones + 1))
                elif cell not in seen and board[cell] == color[0]:
                    queue.appendleft((cell, stones))
            seen.update(reached)
            if not queue:
                return len(board)  # it is cut off
            cell, stones = queue.popleft()
            if cell in far:
                return stones
            reached = self.neighbours[cell]

    def explain_illegal(self, position: Stones, move: str) -> str:
        if move == SWAP:
            return "Only Blue may swap, as its first move, and only with swap=true."
        if move in self.cells:
            return f"There is already a stone on {move}."
        return f"The cells are named from a1 to {[*self.cells][-1]}."

    def scene(self, position: Stones, viewer: str | None) -> Scene:
        cells, stones = [], []
        for name, cell in self.cells.items():
            row, column = divmod(cell, self.size)
            cells.append(Cell(name, (row, column + row / 2), "hexagon"))
            if position.board[cell] != EMPTY:
                stones.append(Piece(name, OWNERS[position.board[cell]]))
        return Scene(
            cells,
            stones,
            columns=list(ascii_lowercase[: self.size]),
            rows=[str(row + 1) for row in range(self.size)],
            rims={"top": "red", "bottom": "red", "left": "blue", "right": "blue"},
        )

    def touches(self, position: Stones, move: str) -> list[CellId]:
        return [] if move == SWAP else [move]
