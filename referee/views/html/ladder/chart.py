"""A team's rating over time, as shapes for a chart of 100 by 100."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from referee.ladder.store import RatingAt
from referee.ladder.teams import Version

_MOST_POINTS, _MOST_MARKS = 150, 12
_STEPS = (25, 50, 100, 200, 500, 1000)


class Chart(NamedTuple):
    line: str
    band: str
    ticks: list[tuple[float, int]]  # a height, and its rating
    marks: list[tuple[float, int]]  # where a version begins, and its number
    first_at: float
    last_at: float


def rating_chart(history: list[RatingAt], versions: Mapping[int, Version]) -> Chart | None:
    """Ratings are evenly spaced, since a version's games come in a burst after long rests."""
    if len(history) < 2:
        return None
    points = [*history[: -1 : -(-len(history) // _MOST_POINTS)], history[-1]]
    low = min(point.rating - min(point.margin, 200) for point in points)
    span = max(point.rating + min(point.margin, 200) for point in points) - low or 1
    xs = [round(100 * n / (len(points) - 1), 1) for n in range(len(points))]

    def height(rating: float) -> float:
        return round(min(max(100 - 100 * (rating - low) / span, 0), 100), 1)

    def path(side: int) -> list[str]:
        return [
            f"{x},{height(p.rating + side * p.margin)}" for x, p in zip(xs, points, strict=True)
        ]

    step = next((step for step in _STEPS if span / step <= 5), _STEPS[-1])
    ticks = range(step * int(low // step + 1), int(low + span), step)
    runs = groupby(zip(xs, points, strict=True), lambda pair: pair[1].version)
    marks = [(next(run)[0], versions[version].number) for version, run in runs]
    return Chart(
        " ".join(path(0)),
        " ".join([*path(1), *path(-1)[::-1]]),
        [(height(tick), tick) for tick in ticks],
        marks[:: -(-len(marks) // _MOST_MARKS)],
        points[0].at,
        points[-1].at,
    )
