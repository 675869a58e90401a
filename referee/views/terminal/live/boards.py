"""The games in play: a card for each, with its board and both players' figures."""

import time
from typing import NamedTuple

from rich.segment import Segment

from referee.arena import Limits
from referee.execution import LiveGame
from referee.games.scene import Scene
from referee.text import counted, one_line
from referee.tournament import Contest
from referee.views import wording
from referee.views.clipping import clip, clip_name
from referee.views.diagram import diagram
from referee.views.notation import numbered, shares_numbers
from referee.views.terminal.board import Scale, board_lines, cropped, extent, scales, token
from referee.views.terminal.console import Colors
from referee.views.terminal.position import seats_from_the_top
from referee.views.terminal.styled_lines import Line, bar, beside, block, centred, fit, heading
from referee.views.terminal.styles import BAD, BOLD, FAINT, GOOD, PLAIN, PLAYING

_GAP = 2
_LEAST_PANEL, _MOST_PANEL = 19, 40
_PLAYER_ROWS = 4
_LOW_BANK = 0.1


class Cards(NamedTuple):
    scale: Scale
    columns: int
    rows: int
    board_width: int
    card_height: int

    @property
    def height(self) -> int:
        return self.rows * self.card_height


def arrange(scene: Scene, games: int, width: int, height: int, colors: Colors) -> Cards:
    """The biggest boards that show as many games as small ones would."""

    def cards(scale: Scale) -> Cards:
        wide, tall = extent(scene, scale)
        tall = 1 + max(tall if scene.cells else min(tall, height - 1), 1 + 2 * _PLAYER_ROWS)
        columns = max(1, min(games, (width + _GAP) // (wide + _LEAST_PANEL + _GAP)))
        return Cards(scale, columns, min(-(-games // columns), height // tall), wide, tall)

    def merit(each: Cards) -> tuple[int, int]:
        return min(each.columns * each.rows, games), -max(each.card_height, height)

    best = max(map(cards, scales(scene, colors, width - _LEAST_PANEL)), key=merit)
    return best._replace(rows=max(best.rows, 1), board_width=min(best.board_width, width - 14))


def boards(
    contest: Contest, games: list[LiveGame | None], cards: Cards, width: int, colors: Colors
) -> list[Line]:
    if not any(games):
        return block([], width, cards.height)
    room = cards.columns * cards.rows
    shown, waiting = games[:room], filter(None, games[room:])
    shown = [progress or next(waiting, None) for progress in shown]
    card_width = (width + _GAP) // cards.columns - _GAP
    card_width = min(
        card_width, max(cards.board_width + _MOST_PANEL, card_width if room > 1 else 0)
    )
    blank = block([], card_width, cards.card_height)
    drawn = [_card(contest, each, cards, card_width, colors) if each else blank for each in shown]
    return [
        centred(line, width) if room == 1 else line
        for start in range(0, len(drawn), cards.columns)
        for line in beside(drawn[start : start + cards.columns], _GAP)
    ]


def _card(
    contest: Contest, progress: LiveGame, cards: Cards, width: int, colors: Colors
) -> list[Line]:
    game, height = contest.game, cards.card_height - 1
    shown = diagram(game, progress.scene, progress.last_cells)
    scale = cards.scale if shown.scene.cells else Scale(height, cards.board_width)
    board, wide = board_lines(shown, scale, colors), cards.board_width
    if len(board) != height or Segment.get_line_length(board[0]) != wide:
        above: list[Line] = [[]] * ((height - len(board)) // 2)
        board = block(above + cropped(board, wide, height), wide, height)
    size = min(max((height - 1) // 2 // _PLAYER_ROWS, 1), scale.rows, 5)  # of the panel
    rest = width - wide - size
    panel_width = min(rest, _MOST_PANEL)
    panel: list[Line] = [] if shown.scene.has_sides else [[]]  # below the labels
    for seat in seats_from_the_top(shown):
        piece = token(shown, game.colors[seat], colors)
        player = _player(contest, progress, seat, size, panel_width, piece)
        panel += (player + [[]] * height)[: (height - 1) // 2]
    title = fit(_title(contest, progress, width), width)
    return [title, *beside([board, block(panel, rest, height)], size)]


def _title(contest: Contest, progress: LiveGame, width: int) -> Line:
    title = wording.game_title(contest, progress.key)
    last = one_line(progress.last_written, max(width // 3, 8))
    if not (last and shares_numbers(contest.game)):
        return heading(title, width, last)
    move = f" {numbered(contest.game, progress.plies - 1, last)}"
    return [*heading(title, width - len(move)), Segment(move, BOLD)]


def _player(
    contest: Contest, progress: LiveGame, seat: int, size: int, width: int, piece: Line
) -> list[Line]:
    side, entry = progress.sides[seat], contest.entries[progress.key[2:][seat]]
    is_on_move = progress.to_move == seat
    name = clip_name(contest.name(entry.id), width - 3)
    game, color = contest.game, contest.game.colors[seat]
    note = one_line(progress.scene.notes.get(color, ""))
    lines = [[*piece, Segment(f" {name}", PLAYING if is_on_move else BOLD)]]
    if game.has_tally:
        before, tally, after = game.tally_in_words(side.tally).partition(str(side.tally))
        faint = Segment(f"   {before}", FAINT), Segment(after, FAINT)
        lines.append([faint[0], Segment(f"{tally:<2}", BOLD), faint[1]])
    if note or not game.has_tally:
        lines.append(
            [Segment(clip(f"   {note or one_line(color)}", width), None if note else FAINT)]
        )
    if depth := side.info.get("depth"):
        figure = [Segment("depth ", FAINT), Segment(f"{depth:g}"[:5])]
        room = width - Segment.get_line_length(lines[-1] + figure)
        if room > 0:
            lines[-1] += [Segment(" " * min(room, 2)), *figure]
        elif size > 1 or len(lines) < _PLAYER_ROWS - 1:
            lines.append([Segment("   "), *figure])
    lines += _clock(contest.settings.limits, progress, seat, width)
    if size == 1:
        return lines
    authors = ", ".join(contest.authors(entry.id))
    lines.insert(1, [Segment(f"   {clip(authors, width - 3)}", FAINT)])
    if nodes := side.info.get("nodes"):
        lines.append([Segment(clip(f"   {counted(round(nodes), 'node')}", width), FAINT)])
    return [[]] * (size - 1) + lines


def _clock(limits: Limits, progress: LiveGame, seat: int, width: int) -> list[Line]:
    """What this move has used; or with a bank, what is left of that."""
    side, is_on_move = progress.sides[seat], progress.to_move == seat
    thinking = progress.thinking_since if is_on_move else None
    used = max(0, time.time() - thinking) if thinking else (side.last_ms or 0) / 1000
    if limits.has_bank:
        left = max(side.bank_ms / 1000 - max(used - limits.move_time, 0) * bool(thinking), 0)
        share, words = left / max(limits.bank, left, limits.move_time), wording.clock_face(left)
        words, is_bad = f" {words:>6} left", share < _LOW_BANK and not limits.carry_over
    elif thinking or side.last_ms is not None:
        share, words = used / limits.move_time, f" {used:.2f} s"
        is_bad = share > 1
    else:
        return []
    style = BAD if is_bad else PLAYING if is_on_move else GOOD
    return [[Segment("   "), *bar(share, width - 3 - len(words), style), Segment(words, PLAIN)]]
