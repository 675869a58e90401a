"""The games in play: a card for each, with its board and both players' figures."""

import time
from typing import NamedTuple

from rich.segment import Segment

from referee.text import counted
from referee.tournament.contest import Contest
from referee.tournament.scene import Scene
from referee.views.board import SIZES, board_lines, disc
from referee.views.lines import (
    BAD,
    BOLD,
    FAINT,
    GOOD,
    PLAIN,
    PLAYING,
    Line,
    bar,
    beside,
    block,
    centred,
    clip,
    clip_name,
    heading,
)

_GAP = 2
_LEAST_PANEL, _MOST_PANEL = 19, 40


class Cards(NamedTuple):
    size: int
    columns: int
    rows: int

    @property
    def height(self) -> int:
        return self.rows * (8 * self.size + 1)


def arrange(games: int, width: int, height: int, colored: bool) -> Cards:
    """The biggest boards that show every game; failing that, as many small ones as fit."""
    for size in reversed(SIZES if colored else SIZES[:1]):
        columns = max(1, min(games, (width + _GAP) // (16 * size + _LEAST_PANEL + _GAP)))
        rows = min(-(-games // columns), height // (8 * size + 1))
        if columns * rows >= games and 16 * size + _LEAST_PANEL <= width:
            break
    return Cards(size, columns, max(rows, 1))


def boards(
    contest: Contest, scenes: list[Scene | None], cards: Cards, width: int, colored: bool
) -> list[Line]:
    if not any(scenes):
        return block([], width, cards.height)
    room = cards.columns * cards.rows
    shown, waiting = scenes[:room], filter(None, scenes[room:])
    shown = [scene or next(waiting, None) for scene in shown]
    card_width = (width + _GAP) // cards.columns - _GAP
    card_width = min(card_width, max(16 * cards.size + _MOST_PANEL, card_width * (room > 1)))
    height = cards.height // cards.rows
    drawn = [
        block(
            _card(contest, scene, cards.size, card_width, colored) if scene else [],
            card_width,
            height,
        )
        for scene in shown
    ]
    return [
        centred(line, width) if room == 1 else line
        for start in range(0, len(drawn), cards.columns)
        for line in beside(drawn[start : start + cards.columns], _GAP)
    ]


def _card(contest: Contest, scene: Scene, size: int, width: int, colored: bool) -> list[Line]:
    last = contest.game.square(scene.last_move) if scene.last_move else None
    board = board_lines(scene.grid, last, size, colored)
    panel_width = min(width - 16 * size - size, _MOST_PANEL)
    panel = [
        line
        for seat in (0, 1)
        for line in block(
            _player(contest, scene, seat, size, panel_width, colored), panel_width, 4 * size
        )
    ]
    title = f"{contest.title(scene.fixture.match)}, game {scene.fixture.number + 1}"
    return [heading(title, width, scene.last_move or ""), *beside([board, panel], size)]


def _player(
    contest: Contest, scene: Scene, seat: int, size: int, width: int, colored: bool
) -> list[Line]:
    side, entry = scene.sides[seat], contest.entries[scene.fixture[2:][seat]]
    is_on_move = scene.to_move == seat
    name = clip_name(contest.name(entry.id), width - 3)
    lines = [
        [
            *disc(contest.game.colors[seat], colored),
            Segment(f" {name}", PLAYING if is_on_move else BOLD),
        ],
        [Segment(f"   {side.tally:<2}", BOLD), Segment(f" {contest.game.score_unit}", FAINT)],
    ]
    if depth := side.info.get("depth"):
        lines[-1] += [
            Segment(" depth " if width < 22 else "  depth ", FAINT),
            Segment(f"{depth:g}"[:5]),
        ]
    used = None if side.last_ms is None else side.last_ms / 1000
    if is_on_move and scene.thinking_since:
        used = max(0, time.time() - scene.thinking_since)
    if used is not None:
        share = used / contest.settings.limits.move_time
        style = BAD if share > 1 else PLAYING if is_on_move else GOOD
        lines.append(
            [Segment("   "), *bar(share, width - 10, style), Segment(f" {used:.2f} s", PLAIN)]
        )
    if size == 1:
        return lines
    authors = ", ".join(contest.authors(entry.id))
    lines.insert(1, [Segment(f"   {clip(authors, width - 3)}", FAINT)])
    if nodes := side.info.get("nodes"):
        lines.append([Segment(clip(f"   {counted(round(nodes), 'node')}", width), FAINT)])
    return [[]] * (size - 1) + lines
