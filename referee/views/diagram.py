"""A scene made ready for any view: which colour is drawn black, and which move is pointed out."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from referee.games import AnyGame, History
from referee.games.scene import CellId, Piece, Place, Scene


class Diagram(NamedTuple):
    scene: Scene
    shades: dict[str, str]  # "black" or "white" for each colour, the first colour first
    places: dict[CellId, Place]
    pieces: dict[Place, Piece]
    touched: tuple[Place, ...]  # by the move that is pointed out

    def picture(self, piece: Piece | None) -> str | None:
        """Its shade and its kind, as a page's style sheet names them."""
        return piece and f"{self.shades[piece.owner]} {piece.kind}"

    def token(self, color: str) -> Piece:
        """The piece that stands for a colour, beside its player's name."""
        return Piece("", color, self.scene.token)

    def alert(self, color: str) -> str:
        return next((p.alert for p in self.scene.pieces if p.alert and p.owner == color), "")

    @property
    def numbers(self) -> dict[Place, int]:
        """A page counts the cells row by row."""
        return {place: number for number, place in enumerate(sorted(self.places.values()))}


class Offer(NamedTuple):
    """A move that a person may make by clicking."""

    move: str
    origin: Place | None  # None if it places a new piece
    target: Place
    label: str  # tells apart moves between the same two cells


def diagram(game: AnyGame, scene: Scene, touched: Iterable[CellId] = ()) -> Diagram:
    places = {cell.id: cell.place for cell in scene.cells}
    pieces = {places[piece.cell]: piece for piece in scene.pieces}
    return Diagram(scene, _shades(game, scene), places, pieces, tuple(places[c] for c in touched))


def diagram_of(history: History, seen_by: str | None = None) -> Diagram:
    """With the last move pointed out, and from the side of the colour that it is `seen_by`."""
    game = history.game
    scene = game.scene(history.position, seen_by)
    is_turned = scene.has_sides and seen_by == game.colors[1]
    return diagram(game, scene.turned() if is_turned else scene, history.last_cells)


@cache
def first_diagram(game: AnyGame) -> Diagram:
    return diagram_of(History(game))


def offers_in(history: History, shown: Diagram) -> tuple[Offer, ...]:
    """Those that gain most come first, as the strongest piece does in a promotion."""
    game, ranked = history.game, []
    for move in history.legal:
        if cells := game.touches(history.position, move):
            after = game.play(history.position, move)
            kinds = {piece.cell: piece.kind for piece in game.scene(after, history.color).pieces}
            origin = shown.places[cells[0]] if cells[1:] else None
            label = kinds.get(cells[-1], move).capitalize()
            offer = Offer(move, origin, shown.places[cells[-1]], label)
            ranked.append((-game.tally(after)[history.color], offer))
    return tuple(offer for _, offer in sorted(ranked, key=lambda pair: pair[0]))


def _shades(game: AnyGame, scene: Scene) -> dict[str, str]:
    """As the colours are named. Failing that, the first is white only if it has a side."""
    first, second = ("white", "black") if scene.has_sides else ("black", "white")
    if game.colors[0] == second or game.colors[1] == first:
        first, second = second, first
    return dict(zip(game.colors, (first, second), strict=True))
