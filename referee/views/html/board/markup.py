"""A diagram as HTML: a frame, and in it a slot for each cell and link, which holds one `<i>`.

A still board is these parts put together. A replay is sent each part once, and swaps them.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import atan2, ceil, degrees, dist, isqrt
from typing import NamedTuple

from markupsafe import Markup, escape
from rich.cells import cell_len

from referee.games import AnyGame
from referee.games.scene import SEED, TILE, Cell, Piece, Place, Side, stands_up
from referee.text import printable
from referee.views.clipping import clip
from referee.views.diagram import Diagram
from referee.views.html.board.layout import Layout, Point

EMPTY = "<i></i>"
MOST_SEEDS = 30  # that are drawn in a heap
_FEWEST_COLUMNS, _MOST_COLUMNS, _MOST_TEXT = 22, 100, 4000
_LETTER, _LINE = 0.61, 1.3  # of text, in ems
_PADDING = 0.1  # of a framed board, as a share of its width


class Parts(NamedTuple):
    frame: str  # its `.field` takes the slots
    aspect: float
    slots: dict[str, str]  # what each holds
    cells: dict[Place, str]  # the slot of each, row by row


def parts_of(diagram: Diagram) -> Parts:
    scene = diagram.scene
    if not scene.cells:
        return _text(scene.text)
    layout, frame, cells = _bare_board(
        tuple(scene.cells),
        tuple(scene.columns),
        tuple(scene.rows),
        tuple((side, diagram.shade(color)) for side, color in scene.rims.items()),
        diagram.ground + " sided" * scene.has_sides,
        tuple(diagram.shades.items()),
    )
    slots = dict.fromkeys(cells.values(), EMPTY)
    for place, piece in diagram.pieces.items():
        slots[cells[place]] = _piece(piece._replace(cell=""), diagram.shade(piece.owner))
    for link in scene.links:
        ends = (layout.centres[diagram.places[end]] for end in (link.first, link.second))
        slots[_link(link.kind, *ends, link.owner and diagram.shade(link.owner))] = EMPTY
    return Parts(frame, _aspect(layout.width, layout.height), slots, cells)


def board(diagram: Diagram, marks: Mapping[Place | None, str] = {}) -> Markup:
    """For a page that includes board/board.css. `marks` gives cells a class, by their place."""
    parts = parts_of(diagram)
    classes = dict.fromkeys(diagram.touched, "latest") | dict(marks.items())
    opened = {
        parts.cells[place]: parts.cells[place].replace(">", f' class="{mark}">', 1)
        for place, mark in classes.items()
        if place and place in parts.cells
    }
    slots = "".join(
        opened.get(slot, slot).replace(">", f">{held}", 1) for slot, held in parts.slots.items()
    )
    return Markup(parts.frame.replace("</div>", f"{slots}</div>", 1))


def token(diagram: Diagram, color: str, title: str) -> Markup:
    picture = diagram.picture(diagram.token(color))
    return Markup('<i class="token" data-piece="{}" title="{}"></i>').format(picture, title)


def illegal_place(game: AnyGame, diagram: Diagram, move: str) -> Place | None:
    """Where it would land, if its text alone says so. `touches` takes only legal moves."""
    with suppress(LookupError, ValueError):  # a game's `square` may expect a well-formed move
        return diagram.places.get(game.square(move) or move) if move else None
    return None


def _tag(name: str, inside: str = "", data: Mapping[str, object] = {}, **lengths: float) -> str:
    """`inside` is markup. `lengths` become variables of its style."""
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items() if value)
    style = ";".join(f"--{key}:{round(value, 2):g}" for key, value in lengths.items())
    attributes += f' style="{style}"' if style else ""
    return f"<{name}{attributes}>{inside}</{name}>"


def _words(name: str, text: str, data: Mapping[str, object] = {}, **lengths: float) -> str:
    """Its type shrinks as `--letters` grows."""
    text = clip(" ".join(printable(text).split()), 14)
    return text and _tag(name, escape(text), data, letters=cell_len(text), **lengths)


def _frame(classes: str, width: float, height: float, inside: str) -> str:
    classes += " broad" * (width > 1.4 * height)  # a page may give it more room
    style = f"--width:{width:.4g};--height:{height:.4g}"
    return (
        f'<div class="board {escape(classes)}" style="{style}">'
        f'<div class="field">{inside}</div></div>'
    )


def _aspect(width: float, height: float) -> float:
    return round((1 + _PADDING) / (height / width + _PADDING), 3)


def _text(text: str) -> Parts:
    text = printable(text[:_MOST_TEXT]).expandtabs().strip("\n") + "…" * (len(text) > _MOST_TEXT)
    lengths = list(map(cell_len, text.split("\n")))
    # Several lines may be a picture, but one alone can wrap into a block.
    wanted = max(lengths) if lengths[1:] else min(lengths[0], 20 + isqrt(2 * lengths[0]))
    columns = min(max(wanted, _FEWEST_COLUMNS), _MOST_COLUMNS)
    width = columns * _LETTER
    height = max(sum(ceil(n / columns) or 1 for n in lengths) * _LINE, width / 3)
    frame = _frame("text", width, height, _tag("samp", escape(text)))
    return Parts(frame, _aspect(width, height), {}, {})


@lru_cache(64)
def _bare_board(
    cells: tuple[Cell, ...],
    columns: tuple[str, ...],
    rows: tuple[str, ...],
    rims: tuple[tuple[Side, str], ...],
    classes: str,
    shades: tuple[tuple[str, str], ...],
) -> tuple[Layout, str, dict[Place, str]]:
    layout = Layout(cells, bool(rims))
    side: Side = "bottom" if "sided" in classes else "top"
    names = [
        _words("em", name, {"side": its_side}, x=x, y=y)
        for its_side, placed in [
            (side, layout.column_names(columns, side)),
            ("left", layout.row_names(rows)),
        ]
        for name, (x, y) in placed
    ]
    paths = "".join(_rim(layout, *rim) for rim in rims)
    svg = paths and f'<svg viewBox="0 0 {layout.width:.4g} {layout.height:.4g}">{paths}</svg>'
    shapes = {cell.shape for cell in cells}
    if shapes & {"point", "pit"} or shapes == {"card"}:
        classes += " open"  # its ground shows
    if len({(sum(cell.place) + (cell.tint == "dark")) % 2 for cell in cells}) == 1:
        classes += " chequered"  # as every `grid` is, which felt does not show
    classes += f" in-{layout.honeycomb}" if layout.honeycomb else ""
    frame = _frame(classes, layout.width, layout.height, svg + "".join(names))
    return layout, frame, {cell.place: _cell(cell, layout, dict(shades)) for cell in layout.cells}


def _rim(layout: Layout, side: Side, shade: str) -> str:
    path = "".join(f"M{a.x:.2f} {a.y:.2f}L{b.x:.2f} {b.y:.2f}" for a, b in layout.rim(side))
    return f'<path data-paint="{shade}" d="{path}"/>'


def _cell(cell: Cell, layout: Layout, shades: Mapping[str, str]) -> str:
    data = {
        "shape": cell.shape != "square" and cell.shape,
        "paint": shades.get(cell.tint),
        "tint": cell.tint == "dark" and "dark",
    }
    label = _words("small", cell.label, {"side": layout.label_sides.get(cell.place)})
    x, y = layout.centres[cell.place]
    return _tag("span", label, data, x=x, y=y, **({"rows": cell.height} if cell.height > 1 else {}))


@lru_cache(4096)
def _link(kind: str, first: Point, second: Point, shade: str | None) -> str:
    x, y = (first.x + second.x) / 2, (first.y + second.y) / 2
    turn = degrees(atan2(second.y - first.y, second.x - first.x)) % 180
    return _tag(
        "s", "", {"link": kind, "paint": shade}, x=x, y=y, turn=turn, to=dist(first, second)
    )


@lru_cache(4096)
def _piece(piece: Piece, shade: str) -> str:
    kind = TILE if piece.face_down and (stands_up(piece.kind) or piece.kind == SEED) else piece.kind
    text, count = "" if piece.face_down else piece.text, piece.count
    seeds = min(1 if count is None else count, MOST_SEEDS) if kind == SEED else 0
    inside = "<u></u>" * seeds + _words("b", text, {"red": any(suit in text for suit in "♥♦")})
    inside += "" if count is None else _words("sub", str(count))
    data = {"piece": f"{shade} {kind}", "down": piece.face_down, "alert": piece.alert}
    return _tag("i", inside, data, **({"seeds": seeds} if seeds else {}))
