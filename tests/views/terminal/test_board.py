"""Any scene, at every colour depth and in any room."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console
from rich.segment import Segment

from referee.games import Cell, History, Link, Piece, Scene, find_game
from referee.games.scene import KINDS
from referee.views.diagram import NEUTRAL, PAINTS, diagram
from referee.views.terminal.board import Scale, best_scale, board_lines, extent, scales
from referee.views.terminal.console import Colors
from referee.views.terminal.position import position_lines
from tests.support.terminal_scenes import console_of, sample_game, text_of

HEX = find_game("hex")  # for its colours, red and blue
SHAPES = ("square", "hexagon", "point", "pit", "card")


def drawn(scene, scale, colors=Colors.NONE):
    return board_lines(diagram(HEX, scene), scale, colors)


def rows_of(scene, scale):
    return [row.rstrip() for row in text_of(drawn(scene, scale)).splitlines()]


@st.composite
def scenes(draw):
    text = st.text("ab1 李♥\ufe0f\x1b\n\t[", max_size=15)
    owner, step = st.sampled_from([None, *HEX.colors]), st.integers(0, 9).map(lambda n: n / 2)
    places = draw(st.lists(st.tuples(step, step), unique=True, max_size=8))
    tint, shape = st.sampled_from(["light", "dark", *HEX.colors]), st.sampled_from(SHAPES)
    cells = [
        Cell(p, p, draw(shape), draw(tint), draw(text), draw(st.integers(1, 4))) for p in places
    ]
    count, kind = st.none() | st.integers(0, 10**6), st.sampled_from(KINDS)
    pieces = [
        draw(st.builds(Piece, st.just(place), owner, kind, count, text, st.booleans(), text))
        for place in places[::2]
    ]
    end = st.sampled_from(places or [None])
    link = st.builds(Link, end, end, st.sampled_from(["line", "wall"]), owner)
    side = st.sampled_from(["top", "bottom", "left", "right"])
    return Scene(
        cells,
        pieces,
        draw(st.lists(link, max_size=len(places))),
        columns=draw(st.lists(text, max_size=4)),
        rows=draw(st.lists(text, max_size=4)),
        rims=draw(st.dictionaries(side, st.sampled_from(HEX.colors))),
        ground=draw(st.sampled_from([None, "felt", "wood"])),
        has_sides=draw(st.booleans()),
        text=draw(text),
    )


@settings(max_examples=60, deadline=None)
@given(scenes(), st.sampled_from(Colors), st.integers(1, 120))
def test_any_scene_is_a_rectangle_of_the_size_that_was_promised(scene, colors, room):
    for scale in scales(scene, colors, room):
        (width, height), lines = extent(scene, scale), drawn(scene, scale, colors)
        assert [Segment.get_line_length(line) for line in lines] == [width] * height
        assert not set("\x1b\t\n\0") & {c for line in lines for part in line for c in part.text}


@pytest.mark.parametrize("colors", [Colors.FEW, Colors.MANY, Colors.ALL])
def test_every_paint_shows_on_every_ground_and_on_its_own_tint(colors):
    for ground, shade in product(("felt", "wood", "slate"), PAINTS.keys() - {NEUTRAL}):
        for tint, touched in product(("light", "dark", "red"), ((), (0,))):
            scene = Scene([Cell(0, (0, 0), tint=tint)], [Piece(0, "red")], ground=ground)
            shown = diagram(HEX, scene, touched)._replace(shades={"red": shade})
            disc = board_lines(shown, Scale(1, 2), colors)[0][0]
            assert disc.text == "●" and disc.style.color != disc.style.bgcolor


@pytest.mark.parametrize("colors", Colors)
def test_counts_and_text_show_unless_a_piece_is_face_down(colors):
    for shape, kind in product(SHAPES, KINDS):
        cells = [Cell(n, (0, n), shape) for n in range(3)]
        pieces = [Piece(0, "red", kind, 17), Piece(1, None, kind, text="Q♥")]
        scene = Scene(cells, [*pieces, Piece(2, None, kind, text="A♠", face_down=True)])
        for scale in scales(scene, colors, 80):
            text = text_of(drawn(scene, scale, colors))
            assert "17" in text and "Q♥" in text and "♠" not in text, (shape, kind, scale)


def test_lines_meet_at_points_and_walls_part_squares():
    morris = sample_game("morris")
    scene = morris.scene(History(morris, ["a1"]).position, None)
    assert text_of(board_lines(diagram(morris, scene), Scale(1, 2), Colors.NONE)).split() == [
        *("a", "b", "c"),
        *("1", "O───+───+"),
        *"│╲│╱│",  # noqa: RUF001
        *("2", "+───+───+"),
        *"│╱│╲│",  # noqa: RUF001
        *("3", "+───+───+"),
    ]
    cells = [Cell(place, place) for place in product(range(2), repeat=2)]
    walls = [Link((0, 0), (0, 1), "wall"), Link((1, 1), (0, 1), "wall")]
    scene = Scene(cells, [Piece((0, 1), "red")], walls)
    assert best_scale(scene, Colors.NONE, 80, 24) == (2, 4)
    assert rows_of(scene, Scale(2, 4)) == [" . ┃ X", "   ┃━━━━", " .   .", ""]
    assert rows_of(scene, Scale(1, 2)) == [".|X_", ". ."]


def test_a_pit_has_its_own_number_and_a_store_is_two_rows_tall():
    kalah = find_game("kalah:pits=3,seeds=12")
    shown = diagram(kalah, kalah.scene(kalah.initial(), None))
    lines = board_lines(shown, best_scale(shown.scene, Colors.NONE, 80, 24), Colors.NONE)
    assert [row.strip() for row in text_of(lines).splitlines()] == [
        "3   2   1",
        "( 0)(12)(12)(12)( 0)",
        "(  )(12)(12)(12)(  )",
        "1   2   3",
    ]


def test_names_follow_the_slant_of_hexagons():
    small = find_game("hex:size=3")
    rows = rows_of(small.scene(History(small, ["b2"]).position, None), Scale(1, 2))
    assert rows == ["  a b c", "1 . . .  1", " 2 . X .  2", "  3 . . .  3", "    a b c"]


@pytest.mark.thorough(keep=7)
@pytest.mark.parametrize(
    "name",
    [
        *("reversi", "chess", "kalah", "connect-four", "hex", "hex:size=19", "checkers"),
        *("isolation", "nim", "pig", "morris", "walls"),
    ],
)
def test_a_position_fits_80_by_24_with_a_prompt_and_is_cut_to_a_narrow_window(name):
    history, random = History(sample_game(name)), Random(1)
    for _ in range(4):
        history.push_random(random)
    names = dict(zip(history.game.colors, ("Ada " * 30, "Bob"), strict=True))
    for width, system in product((80, 30, 9), (None, "standard", "256", "truecolor")):
        console = console_of(width, 24, system)
        lines = position_lines(history, names, console, 5, mark_legal=True, text_rows=3)
        assert max(map(Segment.get_line_length, lines)) <= width
        if width == 80:
            text = text_of(lines)
            assert len(lines) <= 21 and "Ada" in text and "Bob" in text and "to move" in text
            assert history.game.has_tally or "0 points" not in text


def test_text_is_wrapped_if_it_is_one_line_and_cut_if_it_is_a_picture():
    class Wordy(type(sample_game("nim"))):
        def scene(self, position, viewer):
            return Scene(text=self.words, notes={"first": "3 walls left"})

    def shown(words):
        Wordy.words, names = words, dict.fromkeys(Wordy.colors, "Ada")
        lines = position_lines(History(Wordy()), names, Console(width=80, height=24))
        assert len(lines) <= 26 and max(map(Segment.get_line_length, lines)) <= 80
        assert "first, 3 walls left" in text_of(lines)
        return text_of(lines)

    assert shown("word " * 100).count("word") == 100
    assert f"\n{'#' * 79}…\n" in shown(f"{'#' * 200}\n" * 100)
