from referee.games import CHANCE, Cell, Game, Outcome, Piece, Scene

SPEECH = "say  <img src=x> " + "la" * 300
MOVES = ["a", "a-b", "a-b-c-a", "b-c up", "b-c down", SPEECH]


class Hops(Game):
    """Each way in which a move is clicked. A coin is tossed, and then a colour moves twice."""

    name = "hops"
    colors = ("red", "yellow")
    parameters = {"bids": 0}
    forced_passes = False

    def initial(self):
        return ()

    def color_to_move(self, position):
        return self.colors[len(position) // 3 % 2] if len(position) % 3 else CHANCE

    def chances(self, position):
        return {"heads": 1, "tails": 1}

    def legal(self, position):
        return [] if len(position) > 18 else MOVES + [f"bid {n}" for n in range(self.bids)]

    def play(self, position, move):
        return (*position, move)

    def outcome(self, position):
        return Outcome("red")

    def touches(self, position, move):
        return move.split()[0].split("-") if move in MOVES[:-1] else []

    def scene(self, position, viewer):
        places = {"a": (0, 0), "b": (0, 1), "c": (1, 0.5)}
        cells = [Cell(name, place, "hexagon", label=name) for name, place in places.items()]
        own = [move[:10] for move in position[1::6] + position[2::6]]
        return Scene(cells, [Piece("a", "red")], notes={"red": ", ".join(sorted(own))})
