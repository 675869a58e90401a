"""Moves the camera: the opening fly-around, then wherever the keys and the mouse send it."""

from collections.abc import Callable
from dataclasses import replace
from math import cos, exp, radians

from referee.views.window.process.camera import Array, Camera, Size

FLIGHT_SECONDS = 7.0
_TAP_SECONDS = 0.12  # what one press is worth, however slow the frames are
_FILLED = 0.91  # of the window's width, at most
_EASING = 14  # a second
_DEGREES_A_HEIGHT = 200  # for a drag

# What each key does in so many seconds.
KEYS: dict[str, Callable[[Camera, float], Camera]] = {
    "LEFT": lambda camera, seconds: camera.rotated(-80 * seconds, 0),
    "RIGHT": lambda camera, seconds: camera.rotated(80 * seconds, 0),
    "UP": lambda camera, seconds: camera.rotated(0, 50 * seconds),
    "DOWN": lambda camera, seconds: camera.rotated(0, -50 * seconds),
    "Z": lambda camera, seconds: camera.zoomed(2**seconds),
    "X": lambda camera, seconds: camera.zoomed(2**-seconds),
    "W": lambda camera, seconds: camera.moved(0, 4 * seconds, 0),
    "S": lambda camera, seconds: camera.moved(0, -4 * seconds, 0),
    "A": lambda camera, seconds: camera.moved(-4 * seconds, 0, 0),
    "D": lambda camera, seconds: camera.moved(4 * seconds, 0, 0),
    "Q": lambda camera, seconds: camera.moved(0, 0, -3 * seconds),
    "E": lambda camera, seconds: camera.moved(0, 0, 3 * seconds),
}


def home_camera(are_pieces_flat: bool, corners: Array, facing: int, size: Size) -> Camera:
    """Steeper for flat pieces, which hide nothing, and are easier to count from above."""
    pitch, distance, focus, least = (
        (55, 18.2, 0.9, 0.45) if are_pieces_flat else (47, 17, 0.72, 0.7)
    )
    side = 1 - 2 * facing
    x, _, z = side * corners.T
    depth = z.max() / 4.55  # in boards of eight rows
    # How far back it must be, to see each end of the board. The nearer one needs more.
    spread = _FILLED * Camera().half_view(size)[0]
    nearness = (z - focus * depth) * cos(radians(pitch))
    left, right = ((nearness + way * x / spread).max() for way in (-1, 1))
    distance = max(distance * max(depth, least), (left + right) / 2)
    across = spread * (right - left) / 2
    return Camera(180 * facing, pitch, distance, x=side * across, z=side * focus * depth)


class Rig:
    def __init__(self, home: Camera) -> None:
        self.home = self._goal = home
        self._flown = 0.0
        self._held: dict[str, float] = {}  # for how long
        self.camera = self._in_flight()

    @property
    def is_flying(self) -> bool:
        return self._flown < FLIGHT_SECONDS

    def land(self) -> None:
        if self.is_flying:
            self._flown = FLIGHT_SECONDS
            self.go_home(self.home)

    def go_home(self, home: Camera) -> None:
        self.home = self._goal = home
        shortest = (self.camera.yaw - home.yaw + 180) % 360 - 180
        self.camera = replace(self.camera, yaw=home.yaw + shortest)

    def press(self, key: str) -> None:
        self._held[key] = 0
        self._goal = KEYS[key](self._goal, _TAP_SECONDS)

    def release(self, *keys: str) -> None:
        for key in keys:
            self._held.pop(key, None)

    def rotate(self, across: float, up: float) -> None:
        """For a drag by these shares of the window's height. The board follows the hand."""
        self._goal = self._goal.rotated(-_DEGREES_A_HEIGHT * across, -_DEGREES_A_HEIGHT * up / 2)

    def pull(self, across: float, up: float) -> None:
        self._goal = self._goal.rotated(-_DEGREES_A_HEIGHT * across, 0).drawn_back(4**up)

    def scroll(self, clicks: float) -> None:
        self._goal = self._goal.zoomed(1.1 ** min(max(clicks, -10), 10))

    def advance(self, seconds: float) -> None:
        if self.is_flying:
            self._flown += seconds
            self.camera = self._in_flight()
            return
        for key, before in self._held.items():
            self._held[key] += seconds
            self._goal = KEYS[key](self._goal, max(0, seconds - max(0, _TAP_SECONDS - before)))
        self.camera = self.camera.towards(self._goal, 1 - exp(-_EASING * seconds))

    def _in_flight(self) -> Camera:
        """Once around the board, low among the pieces at first, rising to the home view."""
        home, share = self.home, min(self._flown / FLIGHT_SECONDS, 1)
        low = Camera(pitch=13, distance=0.62 * home.distance, y=0.3)
        risen = low.towards(home, smooth(share**1.6))
        return replace(risen, yaw=home.yaw - 400 * (1 - share) ** 2 * (1 + share))


def smooth(share: float) -> float:
    """From 0 to 1, starting and ending at rest."""
    return share * share * (3 - 2 * share)
