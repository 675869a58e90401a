from referee.games import Cell, Game, Link, Outcome, Piece, Scene

SIZE = 5
PLACES = {f"{'abcde'[c]}{r + 1}": (r, c) for r in range(SIZE) for c in range(SIZE)}
SIDES = [
    (a, b)
    for a, (r, c) in PLACES.items()
    for b, there in PLACES.items()
    if there in ((r + 1, c), (r, c + 1))
]


class Walls(Game):
    """A race across the board, with walls, rims, notes, tinted cells and two cards."""

    name = "walls"
    colors = ("orange", "blue")

    def initial(self):
        return ("c5", "c1"), (), 0

    def color_to_move(self, position):
        return self.colors[position[2] % 2]

    def _winner(self, pawns):
        return "orange" if "1" in pawns[0] else "blue" if "5" in pawns[1] else None

    def _walls_left(self, walls, color):
        return 3 - sum(owner == color for _, owner in walls)

    def legal(self, position):
        pawns, walls, plies = position
        if self._winner(pawns) or plies == 60:
            return []
        here, free = pawns[plies % 2], [side for side in SIDES if side not in dict(walls)]
        steps = [b if a == here else a for a, b in free if here in (a, b)]
        moves = ["wait", *(f"{here}-{there}" for there in steps if there not in pawns)]
        can_build = self._walls_left(walls, self.color_to_move(position))
        return moves + [f"{a}|{b}" for a, b in free if can_build]

    def play(self, position, move):
        pawns, walls, plies = position
        if "|" in move:
            walls = (*walls, (tuple(move.split("|")), self.color_to_move(position)))
        pawns = tuple(move[3:] if move.startswith(f"{pawn}-") else pawn for pawn in pawns)
        return pawns, walls, plies + 1

    def outcome(self, position):
        return Outcome(self._winner(position[0]))

    def scene(self, position, viewer):
        pawns, walls, _ = position
        tints = {"1": "orange", "5": "blue"}
        cells = [Cell(name, at, tint=tints.get(name[1], "light")) for name, at in PLACES.items()]
        cells += [Cell("deck", (1, 5.5), "card", label="deck"), Cell("top", (3, 5.5), "card")]
        pieces = [Piece(at, color, "pawn") for at, color in zip(pawns, self.colors, strict=True)]
        pieces += [Piece("deck", kind="tile", face_down=True), Piece("top", kind="tile", text="Q♥")]
        return Scene(
            cells,
            pieces,
            [Link(*side, "wall", owner) for side, owner in walls],
            {color: f"{self._walls_left(walls, color)} walls left" for color in self.colors},
            rims={"top": "orange", "bottom": "blue"},
            token="pawn",
        )
