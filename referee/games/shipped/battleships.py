import re
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from referee.games import Cell, CellId, Game, Outcome, Piece, Scene

_LIKELIER = 20  # how much more often `guess` lays a ship, for each hit that it would explain


class Sea(NamedTuple):
    ships: tuple[str, ...] = ()  # like "a1-a3"
    shots: frozenset[str] = frozenset()  # that have landed in this sea


class Seas(NamedTuple):
    red: Sea = Sea()
    blue: Sea = Sea()
    to_move: str = "red"

    def of(self, color: str) -> Sea:
        return self.red if color == "red" else self.blue


class Battleships(Game[Seas]):
    """Hide your fleet, and be the first to sink the other. Red moves first.

    Each digit of `fleet` is the length of a ship. The players take turns to place theirs unseen, in
    that order, each in its own sea. Ships may touch. A move is a ship's two ends, from the top or
    the left, like `a1-a5`. `a1` is the top left.

    Then they take turns to fire one shot. A move is a square, like `c4`. Both are told of a miss or
    a hit, and where a ship lay once it is sunk. The score is the number of hits.

    In a view, `ships` lists your ships, and `incoming` the shots at them. `hits` and `misses` are
    your own shots, and `sunk` lists the ships that you have sunk.
    """

    name = "battleships"
    title = "Battleships"
    colors = ("red", "blue")
    parameters = {"size": 10, "fleet": "54332"}
    size: int
    fleet: str
    forced_passes = False
    score_unit = "hits"
    slip_and_blunder = (1, 2)
    move_form = 'as the ends of a ship, like "a1-a5", or as a square to fire at, like "c4"'

    def __init__(self) -> None:
        if not 3 <= self.size <= 12:
            raise ValueError("`size` must be from 3 to 12.")
        if not re.fullmatch("[2-9]{1,5}", self.fleet):
            raise ValueError("`fleet` must be the lengths of 1 to 5 ships, from 2 to 9, like 432.")
        self.lengths = [*map(int, self.fleet)]
        for placed, length in enumerate(self.lengths):
            # To shut a ship out takes at least `size // length` squares of every row.
            if sum(self.lengths[:placed]) >= self.size * (self.size // length):
                raise ValueError("That `fleet` may not fit. Give fewer ships, or a larger `size`.")
        self.forfeit_score = sum(self.lengths)
        self.typical_plies = self.size**2 + 2 * len(self.lengths)
        self.files = list(ascii_lowercase[: self.size])
        self.ranks = [str(rank + 1) for rank in range(self.size)]
        rows = [[file + rank for file in self.files] for rank in self.ranks]
        self.squares = [name for row in rows for name in row]
        self.hulls = {  # the squares of each ship that can be placed
            f"{line[start]}-{line[start + length - 1]}": frozenset(line[start : start + length])
            for length in sorted(set(self.lengths))
            for line in (*rows, *zip(*rows, strict=True))
            for start in range(self.size - length + 1)
        }

    def initial(self) -> Seas:
        return Seas()

    def color_to_move(self, position: Seas) -> str:
        return position.to_move

    def _is_placing(self, position: Seas) -> bool:
        return len(position.blue.ships) < len(self.lengths)

    def _covered(self, sea: Sea) -> frozenset[str]:
        return frozenset().union(*(self.hulls[ship] for ship in sea.ships))

    def _sunk(self, sea: Sea) -> list[str]:
        return sorted(ship for ship in sea.ships if self.hulls[ship] <= sea.shots)

    def _berths(self, length: int, taken: frozenset[str]) -> list[str]:
        return [s for s, hull in self.hulls.items() if len(hull) == length and not hull & taken]

    def legal(self, position: Seas) -> list[str]:
        mine, theirs = position.of(position.to_move), position.of(self.other(position.to_move))
        if self._is_placing(position):
            return self._berths(self.lengths[len(mine.ships)], self._covered(mine))
        is_lost = self._covered(mine) <= mine.shots
        return [] if is_lost else [name for name in self.squares if name not in theirs.shots]

    def play(self, position: Seas, move: str) -> Seas:
        mover, rival = position.to_move, self.other(position.to_move)
        mine, theirs = position.of(mover), position.of(rival)
        if self._is_placing(position):
            mine = Sea((*mine.ships, move))
        else:
            theirs = Sea(theirs.ships, theirs.shots | {move})
        return Seas(mine, theirs, rival) if mover == "red" else Seas(theirs, mine, rival)

    def tally(self, position: Seas) -> dict[str, int]:
        targets = {"red": position.blue, "blue": position.red}
        return {color: len(sea.shots & self._covered(sea)) for color, sea in targets.items()}

    def outcome(self, position: Seas) -> Outcome:
        return Outcome(self.other(position.to_move), self.tally(position))

    def observe(self, position: Seas, color: str) -> dict[str, list[str]]:
        """All but `ships` are sorted, since the order in which ships were placed is a secret."""
        mine, theirs = position.of(color), position.of(self.other(color))
        return {
            "ships": list(mine.ships),
            "incoming": sorted(mine.shots),
            "hits": sorted(theirs.shots & self._covered(theirs)),
            "misses": sorted(theirs.shots - self._covered(theirs)),
            "sunk": self._sunk(theirs),
        }

    def seen_as(self, position: Seas, move: str, color: str) -> str | None:
        mover = position.to_move
        if self._is_placing(position):
            return move if color == mover else None
        sea = self.play(position, move).of(self.other(mover))
        ship = next((ship for ship in sea.ships if move in self.hulls[ship]), None)
        result = f"sinks {ship}" if ship in self._sunk(sea) else "hits" if ship else "misses"
        return f"{mover} {move} {result}"

    def guess(self, view: Any, color: str, random: Random) -> Seas:
        mine = Sea(tuple(view["ships"]), frozenset(view["incoming"]))
        afloat = self.lengths[: len(mine.ships) + (color == "blue")]
        for ship in view["sunk"]:
            afloat.remove(len(self.hulls[ship]))
        hits, misses = frozenset(view["hits"]), frozenset(view["misses"])
        wrecks = self._covered(Sea(view["sunk"]))
        ships = self._lay(afloat, hits - wrecks, misses | wrecks, random) or []
        theirs = Sea((*view["sunk"], *ships), hits | misses)
        return Seas(mine, theirs, color) if color == "red" else Seas(theirs, mine, color)

    def _lay(
        self, lengths: list[int], hits: frozenset[str], taken: frozenset[str], random: Random
    ) -> list[str] | None:
        """Ships that cover all the hits, and are still afloat. None if there is no such way."""
        if not lengths:
            return None if hits else []
        hulls, explained, most = self.hulls, dict[str, int](), {}
        for length in dict.fromkeys(lengths):
            berths = [ship for ship in self._berths(length, taken) if not hulls[ship] <= hits]
            if not berths:
                return None
            explained |= {ship: len(hulls[ship] & hits) for ship in berths}
            most[length] = max(explained[ship] for ship in berths)
        if sum(most[length] for length in lengths) < len(hits):
            return None
        # The hit with the fewest explanations goes first, so that a dead end is met early.
        through = ([ship for ship in explained if hit in hulls[ship]] for hit in sorted(hits))
        choices = min(through, key=len, default=berths)
        for ship in sorted(choices, key=lambda s: random.expovariate(_LIKELIER ** explained[s])):
            hull, rest = hulls[ship], lengths[:]
            rest.remove(len(hull))
            if (others := self._lay(rest, hits - hull, taken | hull, random)) is not None:
                return [ship, *others]
        return None

    def explain_illegal(self, position: Seas, move: str) -> str:
        if self._is_placing(position):
            length = self.lengths[len(position.of(position.to_move).ships)]
            return (
                f"Place a ship on {length} free squares. Give its top or left end, then the other."
            )
        if move in self.squares:
            return f"You have fired at {move} already."
        return f"Fire at a square from a1 to {self.squares[-1]}."

    def scene(self, position: Seas, viewer: str | None) -> Scene:
        """Red's sea is on the left. A miss is a grey peg, a hit has a star, and a wreck is dark."""
        cells, pieces, notes = [], [], {}
        for color, side, left in ("red", "left", 0), ("blue", "right", self.size + 1):
            sea = position.of(color)
            covered, sunk = self._covered(sea), self._sunk(sea)
            wrecks = self._covered(Sea(tuple(sunk)))
            notes[color] = f"{len(self.lengths) - len(sunk)} afloat, {side}"
            for square, name in enumerate(self.squares):
                (row, column), cell = divmod(square, self.size), f"{color} {name}"
                tint = "light" if (row + column) % 2 else "dark"
                cells.append(Cell(cell, (row, left + column), tint=tint))
                if name in wrecks:
                    pieces.append(Piece(cell, kind="block"))
                elif name in sea.shots:
                    pieces.append(
                        Piece(cell, color, "tile", text="*") if name in covered else Piece(cell)
                    )
                elif name in covered and viewer in (color, None):
                    pieces.append(Piece(cell, color, "block"))
        return Scene(cells, pieces, notes=notes, columns=[*self.files] * 2, rows=self.ranks)

    def touches(self, position: Seas, move: str) -> list[CellId]:
        sea = position.to_move if self._is_placing(position) else self.other(position.to_move)
        return [f"{sea} {name}" for name in move.split("-")]
