from typing import NamedTuple

from referee.games import Cell, CellId, Game, Outcome, Piece, Scene

EMPTY = "."
OWNERS = {"r": "red", "y": "yellow"}


class Rack(NamedTuple):
    board: str
    to_move: str
    winner: str | None


class ConnectFour(Game[Rack]):
    """Drop discs to make a line. Red and Yellow take turns to choose a column, Red first.

    A disc falls to the lowest empty cell. Whoever first has `line` discs in a line wins: across,
    down or diagonally. If the board fills first, the game is drawn.

    A move is the number of a column, like `4`. Column 1 is on the left.

    In a position, `board` has a letter for each cell, row by row from the top left: `r`, `y`, or
    `.` if it is empty. `to_move` is a colour. `winner` is a colour once there is a line.
    """

    name = "connect-four"
    title = "Connect Four"
    colors = ("red", "yellow")
    parameters = {"rows": 6, "columns": 7, "line": 4}
    rows: int
    columns: int
    line: int
    forced_passes = False
    move_form = 'as the number of a column, like "4"'

    def __init__(self) -> None:
        if not (2 <= self.rows <= 20 and 2 <= self.columns <= 20):
            raise ValueError("`rows` and `columns` must each be from 2 to 20.")
        if not 2 <= self.line <= max(self.rows, self.columns):
            raise ValueError(f"`line` must be from 2 to {max(self.rows, self.columns)}, to fit.")
        self.typical_plies = self.rows * self.columns * 3 // 4
        self.moves = [str(column) for column in range(1, self.columns + 1)]
        # A straight line of cells is a slice of the board, which is quick to search.
        self.lines_through = [self._lines(cell) for cell in range(self.rows * self.columns)]
        self.fours = [
            slice(cell, cell + line.step * (self.line - 1) + 1, line.step)
            for cell, lines in enumerate(self.lines_through)
            for line in lines
            if cell + line.step * (self.line - 1) < line.stop
        ]

    def _lines(self, cell: int) -> list[slice]:
        """Across, down and both diagonals, from edge to edge, if they have room for a win."""
        row, column = divmod(cell, self.columns)
        lines = []
        for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
            places = [(row + n * down, column + n * across) for n in range(-20, 20)]
            inside = [(r, c) for r, c in places if 0 <= r < self.rows and 0 <= c < self.columns]
            cells = [r * self.columns + c for r, c in inside]
            if len(cells) >= self.line:
                lines.append(slice(cells[0], cells[-1] + 1, cells[1] - cells[0]))
        return lines

    def initial(self) -> Rack:
        return Rack(EMPTY * self.rows * self.columns, "red", None)

    def color_to_move(self, position: Rack) -> str:
        return position.to_move

    def legal(self, position: Rack) -> list[str]:
        if position.winner:
            return []
        board = position.board
        return [move for column, move in enumerate(self.moves) if board[column] == EMPTY]

    def play(self, position: Rack, move: str) -> Rack:
        board, mover, _ = position
        cell = self._lowest_empty(board, move)
        board = board[:cell] + mover[0] + board[cell + 1 :]
        winning = mover[0] * self.line
        for line in self.lines_through[cell]:
            if winning in board[line]:
                return Rack(board, self.other(mover), mover)
        return Rack(board, self.other(mover), None)

    def _lowest_empty(self, board: str, move: str) -> int:
        column = int(move) - 1
        return board[column :: self.columns].rindex(EMPTY) * self.columns + column

    def outcome(self, position: Rack) -> Outcome:
        reason = f"with {self.line} in a line" if position.winner else "on a full board"
        return Outcome(position.winner, reason=reason)

    def evaluate(self, position: Rack, color: str) -> float:
        """A line that only one colour can still complete counts for it: the fuller, the more."""
        me, opponent, lead = color[0], self.other(color)[0], 0
        for four in self.fours:
            discs = position.board[four]
            if opponent not in discs:
                lead += discs.count(me) ** 2
            elif me not in discs:
                lead -= discs.count(opponent) ** 2
        return lead / 4

    def explain_illegal(self, position: Rack, move: str) -> str:
        if move in self.moves:
            return f"Column {move} is full."
        return f"The columns are numbered from 1 to {self.columns}."

    def scene(self, position: Rack, viewer: str | None) -> Scene:
        cells = [Cell(n, divmod(n, self.columns), "pit") for n in range(len(position.board))]
        discs = [Piece(n, OWNERS[held]) for n, held in enumerate(position.board) if held != EMPTY]
        return Scene(cells, discs, columns=self.moves)

    def touches(self, position: Rack, move: str) -> list[CellId]:
        return [self._lowest_empty(position.board, move)]
