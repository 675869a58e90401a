from typing import NamedTuple

from referee.games import CHANCE, Cell, Game, Outcome, Piece, Scene


class Table(NamedTuple):
    banked: tuple = (0, 0)
    seat: int = 0
    at_stake: int = 0
    die: int | None = None  # None while it rolls


class Pig(Game):
    """Dice, extra turns, buttons, a real pass, and moves with capitals, commas and spaces."""

    name = "pig"
    colors = ("red", "blue")
    parameters = {"goal": 20}
    forced_passes = False

    def initial(self):
        return Table()

    def color_to_move(self, position):
        return self.colors[position.seat] if position.die else CHANCE

    def chances(self, position):
        return {f"rolls {face}": 1 for face in range(1, 7)}

    def legal(self, position):
        if max(position.banked) >= self.goal:
            return []
        return ["Roll, once more", "pass"] if position.die > 1 else ["pass"]

    def play(self, position, move):
        if move == "pass":
            banked = list(position.banked)
            banked[position.seat] += position.at_stake
            return Table(
                tuple(banked), 1 - position.seat, 0, 1 if max(banked) >= self.goal else None
            )
        if position.die:
            return position._replace(die=None)
        face = int(move[-1])
        return position._replace(die=face, at_stake=(position.at_stake + face) * (face > 1))

    def tally(self, position):
        return dict(zip(self.colors, position.banked, strict=True))

    def outcome(self, position):
        tally = self.tally(position)
        return Outcome(max(tally, key=tally.get), tally)

    def scene(self, position, viewer):
        cells = [Cell("die", (0, 0), label="die"), Cell("pot", (0, 1.5), "pit", label="at stake")]
        pieces = [Piece("pot", kind="seed", count=position.at_stake)]
        pieces += [Piece("die", kind="tile", text=str(position.die))] * bool(position.die)
        notes = {color: f"{self.goal - n} to go" for color, n in self.tally(position).items()}
        return Scene(cells, pieces, notes=notes)
