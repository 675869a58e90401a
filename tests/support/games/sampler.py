from referee.games import Cell, Game, Link, Outcome, Piece, Scene
from referee.games.scene import KINDS

SHAPES = ("square", "hexagon", "point", "pit", "card")


class Sampler(Game):
    """Every kind of piece on every shape of cell, many buttons, and a board that grows."""

    name = "sampler"
    colors = ("green", "purple")
    parameters = {"ground": "slate"}

    def initial(self):
        return 0

    def color_to_move(self, position):
        return self.colors[position % 2]

    def legal(self, position):
        return ["undo", *(f"bid {n}" for n in range(500))] if position < 3 else []

    def play(self, position, move):
        return position + 1

    def outcome(self, position):
        return Outcome(None)

    def scene(self, position, viewer):
        cells, pieces, owners = [], [], (*self.colors, None)
        for row, shape in enumerate(SHAPES):
            for column, kind in enumerate([*KINDS[:7], *[None] * (1 + position)]):
                tint = ("light", "dark", *self.colors)[(column + position) % 4]
                label = f"{row}{column}" * (column % 3 == 1)
                cells.append(Cell(f"{row} {column}", (1.5 * row, column), shape, tint, label))
                count, text = 3 * (row == 1) or None, "K♦" * (row in (0, 4))
                is_face_down = (row, column) in ((4, 0), (0, 6))
                owner = owners[(row + column) % 3]
                pieces += [Piece(cells[-1].id, owner, kind, count, text, is_face_down)] * bool(kind)
        links = [Link("2 6", "2 7", owner="green"), Link("1 7", "2 7"), Link("0 6", "0 7", "wall")]
        return Scene(cells, pieces, links, {"green": "a note"}, ground=self.ground)
