from referee.games import Cell, Game, Link, Outcome, Piece, Scene

POINTS = [file + rank for rank in "123" for file in "abc"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NEIGHBOURS = [pair for a, b, c in LINES for pair in ((a, b), (b, c))]


class Morris(Game):
    """Three men's morris: points that lines join, and men that are first placed and then moved."""

    name = "morris"
    colors = ("white", "black")

    def initial(self):
        return (None,) * 9, 0

    def color_to_move(self, position):
        return self.colors[position[1] % 2]

    def _has_a_line(self, board):
        return any(board[a] and board[a] == board[b] == board[c] for a, b, c in LINES)

    def legal(self, position):
        board, plies = position
        if self._has_a_line(board) or plies == 40:
            return []
        if plies < 6:
            return [name for name, man in zip(POINTS, board, strict=True) if not man]
        steps = [*NEIGHBOURS, *(pair[::-1] for pair in NEIGHBOURS)]
        me = self.color_to_move(position)
        return [f"{POINTS[a]}-{POINTS[b]}" for a, b in steps if board[a] == me and not board[b]]

    def play(self, position, move):
        men = dict(zip(POINTS, position[0], strict=True))
        men[move[:2]] = None
        men[move[-2:]] = self.color_to_move(position)
        return tuple(men.values()), position[1] + 1

    def outcome(self, position):
        is_drawn = position[1] == 40 and not self._has_a_line(position[0])
        return Outcome(None if is_drawn else self.other(self.color_to_move(position)))

    def scene(self, position, viewer):
        cells = [Cell(name, (n // 3 * 2, n % 3 * 2), "point") for n, name in enumerate(POINTS)]
        men = [Piece(name, man) for name, man in zip(POINTS, position[0], strict=True) if man]
        lines = [Link(POINTS[a], POINTS[b]) for a, b in NEIGHBOURS]
        return Scene(cells, men, lines, columns=["a", "b", "c"], rows=["1", "2", "3"])
