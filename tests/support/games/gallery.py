from referee.games import Cell, Game, Link, Outcome, Piece, Scene
from referee.games.scene import KINDS

MARKUP = "</script></div><img src=x>\"'"
SHAPES = ("square", "hexagon", "point", "pit", "card")


class Gallery(Game):
    """Every shape and kind, in a scene that is another after each move. All its text is markup."""

    name = "gallery"
    colors = ("green", "purple")
    parameters = {"moves": 6}
    forced_passes = False

    def initial(self):
        return 0

    def color_to_move(self, position):
        return self.colors[position // 2 % 2]

    def legal(self, position):
        return [f"{MARKUP} and a  long way {'on ' * 200}{n}" for n in "ab" if position < self.moves]

    def play(self, position, move):
        return position + 1

    def outcome(self, position):
        return Outcome("green", {"green": -3, "purple": 3})

    def scene(self, position, viewer):
        notes = {"green": f"{position} {MARKUP}"}
        if position % 6 == 5:
            return Scene(text=f"{MARKUP}\n\t{position}", notes=notes)
        tints, owners = ("light", "dark", *self.colors), (*self.colors, None)
        cells = [
            Cell((r, c), (r, c), shape, tints[c % 4], MARKUP if c == 10 else f"{r}{c}" * (c == 11))
            for r, shape in enumerate(SHAPES[: 5 - position % 6 // 4])
            for c in range(12)
        ]
        extras = [{}, {"count": 12}, {"text": "Q♥"}, {"face_down": True, "text": "secret"}]
        extras += [{"text": MARKUP, "count": 0, "alert": MARKUP}]
        pieces = [
            Piece((r, c), owners[(r + c) % 3], KINDS[c], **extras[(r + position) % 5])
            for r, c in (cell.id for cell in cells)
            if c < 8
        ]
        links = [Link((2, 8), (2, 9 + position % 2)), Link((0, 8), (0, 9), "wall")]
        links += [Link((2, 9), (3, 8), "line", "green"), Link((0, 9), (1, 9), "wall", "purple")]
        rims = {"top": "green", "left": "purple"}
        ground = ("slate", "wood", "felt")[position % 3]
        return Scene(cells, pieces, links, notes, [MARKUP, "b"], ["1", MARKUP], rims, ground)
