import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from referee.games import Cell, CellId, Game, Outcome, Piece, Scene

EMPTY = "."
QUIET_LIMIT = 40
OWNERS = {"w": "white", "W": "white", "b": "black", "B": "black"}
DOWNWARDS = {"w": [-1], "b": [1], "W": [-1, 1], "B": [-1, 1]}  # the rows that a piece may step
SQUARE = re.compile(r"[a-z]\d+")


class Men(NamedTuple):
    board: str
    to_move: str
    quiet: int


class Checkers(Game[Men]):
    """English draughts, on the dark squares. White starts at the bottom, and moves first.

    A man steps one square diagonally forwards. It captures by jumping forwards over an opposing
    piece, to the empty square behind it. If you can jump you must, and that piece must go on
    jumping while it can. You may choose between jumps. A man that reaches the far row is crowned,
    which ends its move. A king steps and jumps backwards too.

    If you cannot move, you lose. After 40 moves without a capture, 20 each, the game is drawn.

    A move is all its squares, like `c3-d4` or `c3xe5xg7`. As in chess, `a1` is the bottom left.

    In a position, `board` has a letter for each square, row by row from the top left: `w` or `b`
    for a man, `W` or `B` for a king, or `.` if it is empty. `to_move` is a colour. `quiet` counts
    the moves since the last capture.
    """

    name = "checkers"
    colors = ("white", "black")
    parameters = {"size": 8}
    size: int
    title = "checkers"
    forced_passes = False
    score_unit = "pieces"
    move_form = 'as all its squares, like "c3-d4" or "c3xe5xg7"'
    lead_unit = "men"
    slip_and_blunder = (0.8, 1.8)

    def __init__(self) -> None:
        if self.size % 2 or not 4 <= self.size <= 26:
            raise ValueError("`size` must be an even number from 4 to 26.")
        self.typical_plies = self.size**3 // 6
        self.files = list(ascii_lowercase[: self.size])
        self.ranks = [str(rank) for rank in range(self.size, 0, -1)]
        self.names = [file + rank for rank in self.ranks for file in self.files]
        self.squares = {name: square for square, name in enumerate(self.names)}
        self.dark = {n for n in self.squares.values() if sum(divmod(n, self.size)) % 2}

    def initial(self) -> Men:
        rows = "b" * (self.size // 2 - 1) + EMPTY * 2 + "w" * (self.size // 2 - 1)
        board = [rows[n // self.size] if n in self.dark else EMPTY for n in range(self.size**2)]
        return Men("".join(board), "white", 0)

    def color_to_move(self, position: Men) -> str:
        return position.to_move

    def legal(self, position: Men) -> list[str]:
        board, mover, quiet = position
        if quiet >= QUIET_LIMIT:
            return []
        mine = [square for square, piece in enumerate(board) if OWNERS.get(piece) == mover]
        jumps = [move for square in mine for move in self._jumps(board, square)]
        return jumps or [
            f"{self.names[square]}-{self.names[to]}"
            for square in mine
            for to in self._reach(square, board[square], 1)
            if board[to] == EMPTY
        ]

    def _reach(self, square: int, piece: str, distance: int) -> Iterator[int]:
        row, column = divmod(square, self.size)
        for down in DOWNWARDS[piece]:
            for across in -1, 1:
                r, c = row + down * distance, column + across * distance
                if 0 <= r < self.size and 0 <= c < self.size:
                    yield r * self.size + c

    def _jumps(self, board: str, square: int) -> Iterator[str]:
        """Each whole chain of them. A man is crowned only afterwards, so the far row stops it."""
        piece = board[square]
        for to in self._reach(square, piece, 2):
            over = (square + to) // 2
            if board[to] == EMPTY and board[over].lower() not in (EMPTY, piece.lower()):
                after = list(board)
                after[square], after[over], after[to] = EMPTY, EMPTY, piece
                for rest in list(self._jumps("".join(after), to)) or [self.names[to]]:
                    yield f"{self.names[square]}x{rest}"

    def play(self, position: Men, move: str) -> Men:
        path = [self.squares[name] for name in SQUARE.findall(move)]
        board, is_jump = list(position.board), "-" not in move
        piece, board[path[0]] = board[path[0]], EMPTY
        for start, end in pairwise(path) if is_jump else ():
            board[(start + end) // 2] = EMPTY
        far_row = 0 if position.to_move == "white" else self.size - 1
        board[path[-1]] = piece.upper() if path[-1] // self.size == far_row else piece
        quiet = 0 if is_jump else position.quiet + 1
        return Men("".join(board), self.other(position.to_move), quiet)

    def outcome(self, position: Men) -> Outcome:
        if position.quiet >= QUIET_LIMIT:
            return Outcome(None, reason=f"after {QUIET_LIMIT} moves without a capture")
        return Outcome(self.other(position.to_move), reason="by leaving no move")

    def tally(self, position: Men) -> dict[str, int]:
        return {color: position.board.lower().count(color[0]) for color in self.colors}

    def evaluate(self, position: Men, color: str) -> float:
        """In men. A king is worth one and a half, and a man gains a little as it advances."""
        lead = 0.0
        for square, piece in enumerate(position.board):
            if piece != EMPTY:
                down = square // self.size / (self.size - 1)
                worth = 1.5 if piece.isupper() else 1 + (down if piece == "b" else 1 - down) / 5
                lead += worth if OWNERS[piece] == color else -worth
        return lead

    def explain_illegal(self, position: Men, move: str) -> str:
        path = SQUARE.findall(move)
        if len(path) < 2 or not all(name in self.squares for name in path):
            return "Give all the squares of a move, like c3-d4 or c3xe5xg7."
        if OWNERS.get(position.board[self.squares[path[0]]]) != position.to_move:
            return f"There is no {position.to_move} piece on {path[0]}."
        if jumps := [legal for legal in self.legal(position) if "-" not in legal]:
            return f"You must jump, and go on while you can, as in {jumps[0]}."
        return "A piece steps diagonally to an empty square, and only a king goes backwards."

    def scene(self, position: Men, viewer: str | None) -> Scene:
        cells, pieces = [], []
        for name, square in self.squares.items():
            tint = "dark" if square in self.dark else "light"
            cells.append(Cell(name, divmod(square, self.size), tint=tint))
            if (piece := position.board[square]) != EMPTY:
                pieces.append(Piece(name, OWNERS[piece], "crown" if piece.isupper() else "disc"))
        files, ranks = self.files, self.ranks
        return Scene(cells, pieces, columns=files, rows=ranks, ground="wood", has_sides=True)

    def touches(self, position: Men, move: str) -> list[CellId]:
        return SQUARE.findall(move)
