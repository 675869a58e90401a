"""A scene made ready for any view: which colour is drawn black, and which move is pointed out."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from referee.games import AnyGame, History
from referee.games.scene import CellId, Ground, Piece, Place, Scene
from referee.games.vetting.scenes import scene_or_excuse

NEUTRAL = "grey"
# A colour that has one of these names is drawn in it.
PAINTS = {
    "black": "#16181c",
    "white": "#f4f2ec",
    "red": "#e0433a",
    "yellow": "#f5c832",
    "blue": "#3b82e6",
    "green": "#3cb45f",
    "orange": "#f08a2c",
    "purple": "#a463e0",
    NEUTRAL: "#9aa0a8",
}


class Diagram(NamedTuple):
    scene: Scene
    shades: dict[str, str]  # a key of PAINTS for each colour, the first colour first
    places: dict[CellId, Place]
    pieces: dict[Place, Piece]
    touched: tuple[Place, ...]  # by the move that is pointed out

    @property
    def ground(self) -> Ground:
        if self.scene.ground:
            return self.scene.ground
        if set(self.shades.values()) != {"black", "white"}:
            return "slate"
        return (
            "felt" if all(cell.shape in ("square", "card") for cell in self.scene.cells) else "wood"
        )

    def shade(self, owner: str | None) -> str:
        return self.shades[owner] if owner else NEUTRAL

    def picture(self, piece: Piece | None) -> str | None:
        """Its shade and its kind, as a page's style sheet names them."""
        return piece and f"{self.shade(piece.owner)} {piece.kind}"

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
    """A move that a person may make by clicking its cells in order. With none, it is a button."""

    move: str
    path: tuple[Place, ...]
    label: str  # on its button, or to tell apart moves that have the same path

    @property
    def origin(self) -> Place | None:
        """None if it places a new piece."""
        return self.path[0] if self.path[1:] else None

    @property
    def target(self) -> Place | None:
        return self.path[-1] if self.path else None


def diagram(game: AnyGame, scene: Scene, touched: Iterable[CellId] = ()) -> Diagram:
    places = {cell.id: cell.place for cell in scene.cells}
    pieces = {places[piece.cell]: piece for piece in scene.pieces}
    marked = tuple(places[cell] for cell in touched if cell in places)
    return Diagram(scene, _shades(game, scene), places, pieces, marked)


def diagram_at(
    game: AnyGame, position: Any, touched: Iterable[CellId] = (), viewer: str | None = None
) -> Diagram:
    return diagram(game, scene_or_excuse(game, position, viewer), touched)


def diagram_of(history: History, seen_by: str | None = None) -> Diagram:
    """With the last move pointed out, and from the side of the colour that it is `seen_by`."""
    game = history.game
    scene = scene_or_excuse(game, history.position, seen_by)
    is_turned = scene.has_sides and seen_by == game.colors[1]
    return diagram(game, scene.turned() if is_turned else scene, history.last_cells)


@cache
def first_diagram(game: AnyGame) -> Diagram:
    return diagram_of(History(game))


def offers_in(history: History, shown: Diagram) -> tuple[Offer, ...]:
    """Of moves with the same path, the one that gains most comes first, as a promotion's best."""
    game, position = history.game, history.position
    paths = {
        m: tuple(map(shown.places.__getitem__, game.touches(position, m))) for m in history.legal
    }
    sharing, ranked = Counter(paths.values()), []
    for move, path in paths.items():
        label, gain = game.notation(position, move), 0
        if path and sharing[path] > 1:
            after = game.play(position, move)
            landed = diagram_at(game, after, viewer=history.color)
            cell = game.touches(position, move)[-1]
            piece = landed.pieces.get(landed.places.get(cell, path[-1]))
            label, gain = (
                piece.kind.capitalize() if piece else label,
                game.tally(after)[history.color],
            )
        ranked.append((-gain, Offer(move, path, label)))
        is_a_line = len(path) == 2 and shown.pieces.keys().isdisjoint(path)
        if is_a_line and path[::-1] not in sharing:  # it may be drawn from either end
            ranked.append((-gain, Offer(move, path[::-1], label)))
    labels = Counter(offer[1:] for _, offer in ranked)
    return tuple(
        offer._replace(label=game.notation(position, offer.move))
        if labels[offer[1:]] > 1
        else offer
        for _, offer in sorted(ranked, key=lambda pair: pair[0])
    )


def _shades(game: AnyGame, scene: Scene) -> dict[str, str]:
    """As the colours are named. Failing that, the first is white only if it has a side."""
    if PAINTS.keys() >= set(game.colors):
        return {color: color for color in game.colors}
    first, second = ("white", "black") if scene.has_sides else ("black", "white")
    if game.colors[0] == second or game.colors[1] == first:
        first, second = second, first
    return dict(zip(game.colors, (first, second), strict=True))
