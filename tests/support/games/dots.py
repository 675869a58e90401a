from referee.games import Cell, Game, Link, Outcome, Piece, Scene

DOTS = {f"{'abc'[c]}{r + 1}": (r, c) for r in range(3) for c in range(3)}
BOXES = {
    (r + 0.5, c + 0.5): {f"{a}-{b}" for a, b in ((nw, ne), (sw, se), (nw, sw), (ne, se))}
    for r in range(2)
    for c in range(2)
    for nw, ne, sw, se in [[[*DOTS][3 * r + c + step] for step in (0, 1, 3, 4)]]
}


class Dots(Game):
    """Dots and Boxes: squares between points, and moves that are listed from a set."""

    name = "dots"
    colors = ("red", "blue")
    forced_passes = False
    score_unit = "boxes"

    def initial(self):
        return {}, {}, "red"

    def color_to_move(self, position):
        return position[2]

    def legal(self, position):
        return list(set.union(*BOXES.values()) - set(position[0]))

    def play(self, position, move):
        lines, boxes, me = position
        lines = lines | {move: me}
        closed = {at: me for at in BOXES if at not in boxes and BOXES[at] <= set(lines)}
        return lines, boxes | closed, me if closed else self.other(me)

    def tally(self, position):
        return {color: [*position[1].values()].count(color) for color in self.colors}

    def outcome(self, position):
        score = self.tally(position)
        return Outcome(None if score["red"] == 2 else max(score, key=score.get), score)

    def scene(self, position, viewer):
        return Scene(
            [*(Cell(at, at) for at in BOXES), *(Cell(n, at, "point") for n, at in DOTS.items())],
            [Piece(at, owner, "tile") for at, owner in position[1].items()],
            [Link(*line.split("-"), "line", owner) for line, owner in position[0].items()],
            columns=["a", "b", "c"],
            rows=["1", "2", "3"],
        )
