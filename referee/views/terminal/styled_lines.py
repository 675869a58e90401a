"""Styled lines of an exact width. They are cheap to build, and to compare between frames.

Text goes into segments as it is, so markup in a bot's name is never interpreted.
"""

from collections.abc import Iterable
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from referee.views.clipping import clip
from referee.views.terminal.styles import BOLD, FAINT, HEADING

Line = list[Segment]


def pad(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), width)


def fit(line: Line, width: int) -> Line:
    return Segment.adjust_line_length(line, width)


def centred(line: Line, width: int) -> Line:
    return fit([Segment(" " * ((width - Segment.get_line_length(line)) // 2)), *line], width)


def block(lines: list[Line], width: int, height: int) -> list[Line]:
    blank = [[Segment(" " * width)]] * (height - len(lines))
    return [fit(line, width) for line in lines[:height]] + blank


def beside(blocks: Iterable[list[Line]], gap: int) -> list[Line]:
    """Blocks of one height, side by side."""
    spacer = Segment(" " * gap)
    return [
        [segment for line in row for segment in (spacer, *(line or ()))][1:]
        for row in zip_longest(*blocks)
    ]


def heading(title: str, width: int, aside: str = "") -> Line:
    title = clip(title, width - 2)
    aside = f" {aside}" if aside and cell_len(title + aside) + 4 <= width else ""
    rule = "─" * (width - cell_len(title + aside) - 1)
    return [Segment(f"{title} ", HEADING), Segment(rule + aside, FAINT)]


def bar(fraction: float, width: int, style: Style) -> Line:
    filled = round(min(max(fraction, 0), 1) * width)
    return [Segment("━" * filled, style), Segment("┄" * (width - filled), FAINT)]


def key_line(hints: list[tuple[str, str]], width: int) -> Line:
    """Keys and what they do, for as many as fit."""
    line: Line = []
    for keys, effect in hints:
        if Segment.get_line_length(line) + cell_len(f"{keys} {effect}") <= width:
            line += [Segment(keys, BOLD), Segment(f" {effect}   ", FAINT)]
    return fit(line, width)
