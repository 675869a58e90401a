"""Whether every view can draw what a game gives it."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any, get_args

from referee.games.base import Game
from referee.games.loading import WHEREABOUTS, FlawError, game_error, slip_behind
from referee.games.scene import KINDS, Cell, Ground, Link, Piece, Scene, Shape, Side
from referee.games.vetting.places import require

MOST_STEPS = 64  # of a board, across and down


def vet_scene(game: Game[Any], position: Any) -> None:
    if grid := list(game.grid(position)):
        height, width = len(game.ranks), len(game.files)
        fits = list(map(len, grid)) == [width] * height
        size = f"{height} rows of {width}, as at the start or as `ranks` and `files` say"
        require(fits, f"`grid` must give {size}", game.grid)
    for viewer in (*game.colors, None):
        _checked_scene(game, position, viewer)


def scene_or_excuse(game: Game[Any], position: Any, viewer: str | None) -> Scene:
    """A slip in an added game's drawing stops no contest, and shuts nobody out of its results."""
    if type(game) not in WHEREABOUTS:
        return game.scene(position, viewer)
    try:
        return _checked_scene(game, position, viewer)
    except Exception as error:
        flaw = slip_behind(error) or FlawError(repr(error))
        return Scene(text=fill(f"This cannot be drawn. {game_error(flaw, game.name)}", 40))


def _checked_scene(game: Game[Any], position: Any, viewer: str | None) -> Scene:
    source, scene = game.scene if game.defines("scene") else game.grid, game.scene(position, viewer)
    require(isinstance(scene, Scene), "`scene` must give a Scene", source)
    for flaw in _flaws(scene, game.colors):
        require(False, f"The scene does not fit: {flaw}", source)
    return scene


def vet_touches(game: Game[Any], position: Any, move: str) -> bool:
    """Whether it has any cell."""
    ids = [cell.id for cell in game.scene(position, None).cells]
    cells = game.touches(position, move)
    require(isinstance(cells, list | tuple), "`touches` must return a list of ids", game.touches)
    for cell in cells:
        require(cell in ids, f"{move!r} touches {cell!r}, which is no cell's id", game.touches)
    return bool(cells)


def _flaws(scene: Scene, colors: tuple[str, str]) -> Iterator[str]:
    for key, kind in ("cells", Cell), ("pieces", Piece), ("links", Link):
        parts = getattr(scene, key)
        if not (isinstance(parts, list | tuple) and all(isinstance(p, kind) for p in parts)):
            yield f"`{key}` must be a list of {kind.__name__}"
    yield from _flaws_of_cells(scene, colors)
    ids, held = {cell.id for cell in scene.cells}, set()
    for piece in scene.pieces:
        yield from _unless_one_of("a piece's cell", piece.cell, ids, "a cell's id")
        yield from _unless_one_of("a piece's owner", piece.owner, (*colors, None))
        yield from _unless_one_of("a piece's kind", piece.kind, KINDS)
        if not (piece.count is None or (type(piece.count) is int and piece.count >= 0)):
            yield f"a piece's count is {piece.count!r}, and must be a whole number from 0"
        if piece.cell in held:
            yield f"two pieces are on {piece.cell!r}. For a heap, give one piece a `count`"
        held.add(piece.cell)
    for link in scene.links:
        for end in link[:2]:
            yield from _unless_one_of("a link's end", end, ids, "a cell's id")
        yield from _unless_one_of("a link's kind", link.kind, ("line", "wall"))
        yield from _unless_one_of("a link's owner", link.owner, (*colors, None))
    for color in (*scene.notes, *scene.rims.values()):
        yield from _unless_one_of("the colour of a note or a rim", color, colors)
    for side in scene.rims:
        yield from _unless_one_of("a rim", side, get_args(Side))
    yield from _unless_one_of("the ground", scene.ground, (*get_args(Ground), None))
    yield from _unless_one_of("the token", scene.token, KINDS)
    for field, texts in {
        "`text`": [scene.text],
        "a note": scene.notes.values(),
        "a name in `columns` or `rows`": [*scene.columns, *scene.rows],
        "a cell's `label`": [cell.label for cell in scene.cells],
        "a piece's `text`": [piece.text for piece in scene.pieces],
    }.items():
        yield from (f"{field} is {t!r}, and must be text" for t in texts if not isinstance(t, str))


def _flaws_of_cells(scene: Scene, colors: tuple[str, str]) -> Iterator[str]:
    ids, covered = set(), dict[tuple[float, float], Cell]()
    for cell in scene.cells:
        if cell.id in ids:
            yield f"two cells have the id {cell.id!r}"
        ids.add(cell.id)
        yield from _unless_one_of("a cell's shape", cell.shape, get_args(Shape))
        yield from _unless_one_of("a cell's tint", cell.tint, ("light", "dark", *colors))
        yield from _unless_one_of("a cell's height", cell.height, range(1, 5), "1 to 4")
        place = cell.place
        if not (isinstance(place, tuple) and len(place) == 2 and all(map(_is_on_the_grid, place))):
            form = f"(row, column), in half steps from 0 to {MOST_STEPS}"
            yield f"{cell.id!r} is at {place!r}. A place is {form}"
        # A point may lie between cells. Any other cell covers the four quarters around its centre.
        quarters = [(down, across) for down in (-0.25, 0.25) for across in (-0.25, 0.25)]
        for down, across in [(0, 0), *quarters * (cell.shape != "point")]:
            if (
                other := covered.setdefault((place[0] + down, place[1] + across), cell)
            ) is not cell:
                yield f"the cells {other.id!r} and {cell.id!r} overlap"


def _is_on_the_grid(step: object) -> bool:
    return isinstance(step, int | float) and 0 <= step <= MOST_STEPS and not step * 2 % 1


def _unless_one_of(what: str, value: object, allowed: Any, in_words: str = "") -> Iterator[str]:
    if isinstance(value, list) or value not in allowed:
        known = in_words or "one of " + ", ".join(map(repr, allowed))
        yield f"{what} is {value!r}, and must be {known}"
