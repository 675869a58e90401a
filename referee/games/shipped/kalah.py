from typing import NamedTuple

from referee.games import Cell, CellId, Game, Outcome, Piece, Scene

SWAP = "swap"


class Board(NamedTuple):
    south: tuple[int, ...]
    north: tuple[int, ...]
    to_move: str
    turns: int


class Kalah(Game[Board]):
    """Sow seeds to fill your store. It is to the right of your row of pits. South moves first.

    Lift all the seeds from one of your pits, and sow them anticlockwise, one in each pit. Sow your
    own store too, but not your opponent's. If the last seed lands in your store, you move again. If
    it lands in an empty pit of yours, and the pit opposite has seeds, both go to your store.

    The game ends when either row is empty. The other row goes to its owner's store, and the fuller
    store wins.

    With `swap=true`, North may answer South's first turn with `swap`. The two rows and the two
    stores then change hands, and South moves.

    A move is the number of your pit, like `3`. Pit 1 is the farthest from your store.

    In a position, `south` and `north` each list the seeds in that player's pits, from pit 1, and
    then in the store. `to_move` is a colour. `turns` counts how often the turn has changed hands.
    """

    name = "kalah"
    title = "Kalah"
    colors = ("south", "north")
    parameters = {"pits": 6, "seeds": 4, "swap": False}
    pits: int
    seeds: int
    swap: bool
    forced_passes = False
    score_unit = "seeds"
    move_form = 'as the number of a pit, like "3"'

    def __init__(self) -> None:
        if not 1 <= self.pits <= 12:
            raise ValueError("`pits` must be from 1 to 12.")
        if not 1 <= self.seeds <= 20:
            raise ValueError("`seeds` must be from 1 to 20.")
        self.forfeit_score = 2 * self.pits * self.seeds
        self.typical_plies = self.pits * (self.seeds + 4)

    def initial(self) -> Board:
        side = (self.seeds,) * self.pits + (0,)
        return Board(side, side, "south", 0)

    def color_to_move(self, position: Board) -> str:
        return position.to_move

    def legal(self, position: Board) -> list[str]:
        mine = position.south if position.to_move == "south" else position.north
        moves = [str(pit) for pit in range(1, self.pits + 1) if mine[pit - 1]]
        may_swap = self.swap and position.turns == 1 and position.north[-1] == 0
        return [*moves, SWAP] if moves and may_swap else moves

    def play(self, position: Board, move: str) -> Board:
        south, north, mover, turns = position
        if move == SWAP:
            return Board(north, south, "south", turns + 1)

        # The ring is the mover's pits and store, then the opponent's pits and store.
        ring = list(south + north if mover == "south" else north + south)
        store, at = self.pits, int(move) - 1
        in_hand, ring[at] = ring[at], 0
        for _ in range(in_hand):
            at = (at + 1) % (len(ring) - 1)  # which leaves out the opponent's store
            ring[at] += 1

        opposite = 2 * store - at
        if at < store and ring[at] == 1 and ring[opposite]:
            ring[store] += 1 + ring[opposite]
            ring[at] = ring[opposite] = 0

        sides = [tuple(ring[: store + 1]), tuple(ring[store + 1 :])]
        if not (any(sides[0][:-1]) and any(sides[1][:-1])):
            sides = [(0,) * self.pits + (sum(side),) for side in sides]
        south, north = sides if mover == "south" else reversed(sides)
        if at == store:
            return Board(south, north, mover, turns)
        return Board(south, north, self.other(mover), turns + 1)

    def tally(self, position: Board) -> dict[str, int]:
        return {"south": position.south[-1], "north": position.north[-1]}

    def outcome(self, position: Board) -> Outcome:
        lead = position.south[-1] - position.north[-1]
        return Outcome("south" if lead > 0 else "north" if lead else None, self.tally(position))

    def evaluate(self, position: Board, color: str) -> float:
        """The lead in stored seeds. A seed in your own row counts a little: it may be captured."""
        stored = position.south[-1] - position.north[-1]
        in_rows = sum(position.south[:-1]) - sum(position.north[:-1])
        lead = stored + in_rows / 4
        return lead if color == "south" else -lead

    def explain_illegal(self, position: Board, move: str) -> str:
        if move == SWAP:
            return "Only North may swap, as its first move, and only with swap=true."
        if move in map(str, range(1, self.pits + 1)):
            return f"{position.to_move.capitalize()}'s pit {move} is empty."
        return f"Each player's pits are numbered from 1 to {self.pits}."

    def scene(self, position: Board, viewer: str | None) -> Scene:
        cells, pieces, end = [], [], self.pits + 1
        for color, side in ("south", position.south), ("north", position.north):
            for pit, seeds in enumerate(side, 1):
                row, column = (1, pit) if color == "south" else (0, end - pit)
                if pit == end:
                    cell = Cell(f"{color} store", (0.5, column), "pit", color, height=2)
                else:
                    cell = Cell(f"{color} {pit}", (row, column), "pit", color, str(pit))
                cells.append(cell)
                pieces.append(Piece(cell.id, kind="seed", count=seeds))
        return Scene(cells, pieces, ground="wood", has_sides=True)

    def touches(self, position: Board, move: str) -> list[CellId]:
        return [] if move == SWAP else [f"{position.to_move} {move}"]
