from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from referee.games import CHANCE, Cell, CellId, Game, Outcome, Piece, Scene

OPEN = "."
WALL = "#"
TRAILS = {"r": "red", "b": "blue"}
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Arena(NamedTuple):
    board: str
    red: str = ""
    blue: str = ""
    sealed: str | None = None  # red's move, until blue has made its own


class Tron(Game[Arena]):
    """Two light cycles move at once, and each leaves a wall behind it. The last to ride wins.

    Each turn, Red seals a move. Blue chooses without seeing it, and then both ride one square. You
    may ride only to an open square, and you lose when you have none. It is a draw if both are shut
    in at once, or if both ride to the same square.

    Chance first places the cycles and `walls` pairs of walls. The board looks the same from both
    ends, so neither colour is better off.

    A move is `up`, `down`, `left` or `right`. `a1` is the top left.

    In a view, `board` has a character for each square, row by row from the top left: `.` if it is
    open, `#` for a wall, and `r` or `b` for a trail. `red` and `blue` are the squares of the
    cycles, like `c3`.
    """

    name = "tron"
    title = "Tron"
    colors = ("red", "blue")
    parameters = {"size": 11, "walls": 5}
    size: int
    walls: int
    forced_passes = False
    plies_a_move = 2
    move_form = 'as "up", "down", "left" or "right"'
    lead_unit = "squares"
    slip_and_blunder = (4, 12)

    def __init__(self) -> None:
        if not 4 <= self.size <= 20:
            raise ValueError("`size` must be from 4 to 20.")
        if not 0 <= self.walls <= (most := self.size**2 // 5):
            raise ValueError(f"`walls` must be from 0 to {most} at this size.")
        self.typical_plies = self.size**2 // 2
        self.files = list(ascii_lowercase[: self.size])
        self.ranks = [str(rank + 1) for rank in range(self.size)]
        inside = range(self.size)
        names = {(r, c): self.files[c] + self.ranks[r] for r in inside for c in inside}
        self.squares = {name: square for square, name in enumerate(names.values())}
        self.opposite = dict(zip(self.squares, reversed(self.squares), strict=True))
        self.exits = {
            name: {
                way: to for way, (dr, dc) in STEPS.items() if (to := names.get((r + dr, c + dc)))
            }
            for (r, c), name in names.items()
        }

    def initial(self) -> Arena:
        return Arena(OPEN * self.size**2)

    def color_to_move(self, position: Arena) -> str:
        return "blue" if position.sealed else "red" if position.red else CHANCE

    def roll(self, position: Arena, random: Random) -> str:
        """Like `start b2 walls d1 a3`. Blue and the other walls are opposite those."""
        half = list(self.squares)[: self.size**2 // 2]
        start = random.choice(half)
        clear = {start, *self.exits[start].values()}
        free = [name for name in half if clear.isdisjoint([name, self.opposite[name]])]
        return " ".join(["start", start, "walls", *sorted(random.sample(free, self.walls))])

    def _ways(self, board: str, square: str) -> list[str]:
        return [way for way, to in self.exits[square].items() if board[self.squares[to]] == OPEN]

    def legal(self, position: Arena) -> list[str]:
        board, red, blue, sealed = position
        if red == blue:
            return []
        reds, blues = self._ways(board, red), self._ways(board, blue)
        return (blues if sealed else reds) if reds and blues else []

    def play(self, position: Arena, move: str) -> Arena:
        board, red, blue, sealed = position
        if not red:
            _, red, _, *walls = move.split()
            blue = self.opposite[red]
            marks = dict.fromkeys([*walls, *map(self.opposite.__getitem__, walls)], WALL)
        elif sealed:
            red, blue, marks = self.exits[red][sealed], self.exits[blue][move], {}
        else:
            return position._replace(sealed=move)
        for name, mark in (marks | {red: "r", blue: "b"}).items():
            square = self.squares[name]
            board = board[:square] + mark + board[square + 1 :]
        return Arena(board, red, blue)

    def outcome(self, position: Arena) -> Outcome:
        board, red, blue, _ = position
        if red == blue:
            return Outcome(None, reason="in a head-on crash")
        winner = "red" if self._ways(board, red) else "blue" if self._ways(board, blue) else None
        return Outcome(winner, reason="by riding longer" if winner else "with both shut in")

    def observe(self, position: Arena, color: str) -> dict[str, str]:
        return {"board": position.board, "red": position.red, "blue": position.blue}

    def seen_as(self, position: Arena, move: str, color: str) -> str | None:
        if position.sealed:
            return f"red {position.sealed}, blue {move}"
        return move if self.color_to_move(position) in (CHANCE, color) else None

    def guess(self, view: Any, color: str, random: Random) -> Arena:
        arena = Arena(**view)
        return self.play(arena, random.choice(self.legal(arena))) if color == "blue" else arena

    def evaluate(self, position: Arena, color: str) -> float:
        """How many more squares this colour can reach first than its opponent can."""
        free = {name for name, square in self.squares.items() if position.board[square] == OPEN}
        fronts, lead = [{position.red}, {position.blue}], 0
        while position.red and any(fronts):
            fronts = [free & {to for at in f for to in self.exits[at].values()} for f in fronts]
            free -= fronts[0] | fronts[1]
            lead += len(fronts[0]) - len(fronts[1])
        return lead if color == "red" else -lead

    def explain_illegal(self, position: Arena, move: str) -> str:
        return "That way is not open." if move in STEPS else "Ride up, down, left or right."

    def scene(self, position: Arena, viewer: str | None) -> Scene:
        board, red, blue, sealed = position
        aim = self.exits[red][sealed] if sealed and viewer != "blue" else None
        cells, pieces = [], []
        for name, square in self.squares.items():
            row, column = divmod(square, self.size)
            tint = "red" if name == aim else "light" if (row + column) % 2 else "dark"
            cells.append(Cell(name, (row, column), tint=tint))
            if name == red == blue:
                pieces.append(Piece(name, kind="tile", text="*"))
            elif board[square] != OPEN:
                kind = "disc" if name in (red, blue) else "block"
                pieces.append(Piece(name, TRAILS.get(board[square]), kind))
        return Scene(cells, pieces, columns=self.files, rows=self.ranks, ground="slate")

    def touches(self, position: Arena, move: str) -> list[CellId]:
        cycle = position.blue if position.sealed else position.red
        return [self.exits[cycle][move]] if cycle else []
