import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games import Cell, Scene, find_game
from referee.views.window.process.board import FRAME, Board
from referee.views.window.process.camera import Camera
from referee.views.window.process.rig import FLIGHT_SECONDS, KEYS, Rig, home_camera
from tests.support.display import home_of, pixel

SIZE = (1200, 800)
cameras = st.builds(
    Camera,
    yaw=st.floats(-720, 720),
    pitch=st.floats(4, 89),
    distance=st.floats(12, 60),
    lens=st.floats(8, 70),
    x=st.floats(-2, 2),
    y=st.floats(0, 2),
    z=st.floats(-2, 2),
)
shapes = st.sampled_from(["square", "hexagon", "point", "pit", "card"])
sizes = st.tuples(st.integers(320, 4000), st.integers(240, 2200))


def board_of(rows, columns, shape="square"):
    """Hexagons make a rhombus."""
    places = [(r, c + r / 2 * (shape == "hexagon")) for r in range(rows) for c in range(columns)]
    return Board(Scene([Cell(place, place, shape) for place in places]))


def landed():
    rig = Rig(home_of(find_game("chess")))
    rig.advance(FLIGHT_SECONDS)
    return rig


def test_a_view_worked_out_by_hand():
    camera = Camera(yaw=90, pitch=30, distance=10, lens=90, y=1)
    assert camera.eye == pytest.approx([75**0.5, 6, 0])
    # With a right angle of view, 10 units at a distance of 10 are half the window's height.
    assert pixel(camera, np.array([0, 1, -10]), SIZE) == pytest.approx((1000, 400))


@given(cameras, sizes)
def test_the_focus_is_in_the_middle_of_the_window(camera, size):
    focus = np.array([camera.x, camera.y, camera.z])
    assert pixel(camera, focus, size) == pytest.approx((size[0] / 2, size[1] / 2))


@given(cameras, sizes, shapes, st.integers(0, 41))
def test_the_ray_through_a_cells_pixel_meets_that_cell(camera, size, shape, number):
    board = board_of(6, 7, shape)
    row, column = list(board.cells)[number]
    point = camera.ray(*pixel(camera, board.centre((row, column)), size), size).at_height(0)
    assert point == pytest.approx(board.centre((row, column)), abs=1e-6)
    assert board.cell_at(point) == (row, column)


def test_the_sky_and_the_frame_are_no_squares():
    board = board_of(8, 8)
    assert Camera(pitch=5).ray(600, 799, SIZE).at_height(0) is None
    assert board.cell_at(np.array([-4.2, 0, 0])) is None
    assert board.cell_at(np.array([0, 0, 4.2])) is None


@given(sizes, st.booleans(), st.integers(0, 30), st.integers(1, 30), shapes, st.integers(0, 1))
def test_the_first_view_shows_any_board_in_any_window(size, is_flat, rows, columns, shape, facing):
    corners = board_of(rows, columns, shape).outline(FRAME, 0)
    for corner in corners:
        across, up = pixel(home_camera(is_flat, corners, facing, size), corner, size)
        assert 0 < across < size[0] and 0 < up < size[1]


@pytest.mark.parametrize(("yaw", "focus"), [(0, (1, -2)), (90, (-2, -1)), (180, (-1, 2))])
def test_the_focus_moves_as_the_viewer_faces(yaw, focus):
    moved = Camera(yaw=yaw).moved(right=1, ahead=2, up=0)
    assert (moved.x, moved.z) == pytest.approx(focus)


@given(st.lists(st.tuples(st.sampled_from(list(KEYS)), st.floats(0, 20)), max_size=8))
def test_no_keys_take_the_camera_past_straight_up_or_down(presses):
    camera = Camera()
    for key, seconds in presses:
        camera = KEYS[key](camera, seconds)
    assert abs(camera.pitch) < 90 and np.isfinite(camera.matrix(SIZE)).all()


def test_the_board_can_be_seen_from_below():
    assert KEYS["DOWN"](Camera(), 2).eye[1] < -5


@pytest.mark.parametrize("frames", [2, 60])
def test_a_held_key_goes_as_far_at_any_frame_rate(frames):
    rig = landed()
    rig.press("RIGHT")
    for _ in range(frames):
        rig.advance(1 / frames)
    rig.release("RIGHT")
    rig.advance(10)
    assert rig.camera.yaw == pytest.approx(80)


def test_the_fly_around_circles_the_board_and_ends_at_home():
    rig = Rig(home_of(find_game("chess")))
    quarters = set()
    while rig.is_flying:
        rig.advance(0.1)
        quarters.add(round(rig.camera.yaw) % 360 // 90)
    assert len(quarters) == 4 and rig.camera.eye == pytest.approx(rig.home.eye)


def test_landing_early_takes_the_short_way_home():
    rig = Rig(home_of(find_game("chess")))
    rig.land()
    assert not rig.is_flying and abs(rig.camera.yaw) <= 180
    rig.advance(10)
    assert rig.camera.eye == pytest.approx(rig.home.eye)
