"""Steps through a stored game, and lists the games of a results folder."""

from contextlib import suppress
from itertools import cycle

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from referee.games import AnyGame
from referee.games.scene import Place
from referee.practice.analysis.judging import Analysis
from referee.text import one_line
from referee.tournament import Contest, StoredGame
from referee.views.account.games import game_result
from referee.views.clipping import clip
from referee.views.diagram import Diagram, diagram_at
from referee.views.terminal.board import best_scale, board_lines, cropped, extent, readable_scale
from referee.views.terminal.console import colors_of
from referee.views.terminal.full_screen import QUIT_KEYS, FullScreen
from referee.views.terminal.position import legend, players
from referee.views.terminal.replay_steps import Step, Table, steps_of
from referee.views.terminal.styled_lines import Line, beside, block, heading, key_line, pad
from referee.views.terminal.styles import BAD, FAINT, PLAIN

_LEGEND_WIDTH, _LEGEND_ROWS = 31, 6
_WIDE_BOARD = 36
_LEAST_LIST = 16
_LEAST_NOTES, _MORE_NOTES = 3, 4  # rows
_FAR = 10**6
_STEPS = {
    **dict.fromkeys(("right", " ", "enter", "page down", "l", "n"), 1),
    **dict.fromkeys(("left", "backspace", "page up", "h", "p"), -1),
    **dict.fromkeys(("down", "j"), 10),
    **dict.fromkeys(("up", "k"), -10),
    **dict.fromkeys(("end", "G"), _FAR),
    **dict.fromkeys(("home", "g"), -_FAR),
}
_LEAST_ASIDE = 34
_RESIZE_BEAT = 0.2


def list_games(contest: Contest, console: Console) -> None:
    games = contest.store.summaries()
    titles = [contest.title(game.result.fixture.match) for game in games]
    widest = max(map(len, titles), default=0)
    for game, title in zip(games, titles, strict=True):
        label = f"{game.id:>{len(str(games[-1].id))}}  {title:<{widest}}"
        style = BAD if any(game.at_fault) else PLAIN
        result = game_result(contest, game, 60)
        if contest.is_superseded(game.id):
            style, result = FAINT, f"{result} (superseded)"
        console.print(f"{label}  {result}", style=style, soft_wrap=True)
    if not games:
        console.print("No game has finished yet.")


def print_moves(
    contest: Contest, game: StoredGame, analysis: Analysis | None, console: Console
) -> None:
    """The whole game at once, where there are no keys to press."""
    steps = list(steps_of(contest, game, analysis))
    table = Table(contest, steps)
    console.print(table.heading(), soft_wrap=True)
    for step in steps:
        console.print(table.row(step), soft_wrap=True)
        if step.judgement:
            console.print(f"      {step.judgement}", soft_wrap=True)
        for line in step.output.splitlines():
            console.print(f"      | {line}", soft_wrap=True)


def step_through(
    contest: Contest, game: StoredGame, analysis: Analysis | None, console: Console
) -> None:
    steps, at = list(steps_of(contest, game, analysis)), 0
    table = Table(contest, steps)
    decisive = next((n for n, step in enumerate(steps) if step.is_decisive), None)
    hints = [("q", "quit"), ("← →", "step"), ("↑ ↓", "ten moves"), ("Home End", "jump")]
    viewers = cycle([*contest.game.colors, None])
    if contest.game.is_hidden:
        hints.insert(2, ("v", "whose view"))
    if decisive is not None:
        hints.append(("m", "the forfeit" if game.record.fault else "the losing move"))
    elif not (analysis or contest.game.is_hidden) and game.record.winner:
        hints.append(("--analyse", "finds the losing move"))
    with FullScreen(console) as screen, suppress(EOFError):
        while True:
            width, height = screen.size
            frame = _frame(contest, game, steps, table, at, console, (width, height - 1))
            screen.draw([*frame, key_line(hints, width)])
            for key in screen.keys(_RESIZE_BEAT):
                if key in QUIT_KEYS:
                    return
                if key == "v" and contest.game.is_hidden:
                    steps = list(steps_of(contest, game, analysis, next(viewers)))
                    table = Table(contest, steps)
                at = _moved(
                    steps, at, decisive - at if key == "m" and decisive else _STEPS.get(key, 0)
                )


def _moved(steps: list[Step], at: int, by: int) -> int:
    """A sealed move is stepped over."""
    at = min(max(at + by, 0), len(steps) - 1)
    return at + steps[at].is_sealed * (-1 if by == -1 else 1)


def _frame(
    contest: Contest,
    game: StoredGame,
    steps: list[Step],
    table: Table,
    at: int,
    console: Console,
    size: tuple[int, int],
) -> list[Line]:
    """The board and the moves. The rest goes beside both, below both, or around the moves."""
    (width, height), rules, step, colors = size, contest.game, steps[at], colors_of(console)
    position, to_move, _, touched, viewer = step.moment
    shown = diagram_at(rules, position, touched, viewer)
    if steps[at - 1].is_sealed:
        step = step._replace(output=steps[at - 1].output + step.output)
    names = {color: contest.name(entry) for color, entry in game.record.players.items()}
    both = players(rules, position, shown, names, colors, to_move)

    scene, is_judged, tall = shown.scene, bool(steps[0].judgement), height - 1
    room = width - len(table.heading()) - 2
    least, lowest = extent(scene, readable_scale(scene, colors))
    wide = max(room, min(least, width - len(table.titles[0]) - 2))
    most = tall - _LEGEND_ROWS - _LEAST_NOTES - 3 * is_judged
    above = best_scale(scene, colors, wide, max(most - _MORE_NOTES, min(lowest, most)))
    among = best_scale(scene, colors, room - _LEAST_ASIDE - 2, tall)
    is_wide = room >= max(least, min(2 * least, _WIDE_BOARD)) + _LEAST_ASIDE
    is_wide &= among.rows >= min(above.rows, 2)
    scale = among if is_wide else above
    board = board_lines(shown, scale, colors, _better(rules, step, shown))
    left = min(extent(scene, scale)[0], max(width - _LEAST_LIST - 2, 1))
    left = left if is_wide else max(left, min(_LEGEND_WIDTH, room))
    board, right = cropped(board, left, tall), width - left - 2

    def moves(rows: int) -> list[Line]:
        return _move_list(table, steps, at, right, rows)

    def notes(columns: int, rows: int) -> list[Line]:
        rest = table.left_out(step, len(table.heading(right)))
        lines = _notes(step, rest, is_judged, console, columns, rows)
        return block(lines, columns, max(rows, 0))

    if is_wide:
        aside = room - left - 2
        upper = [*legend(both, aside), []]
        column = block(upper + notes(aside, tall - len(upper)), aside, tall)
        body = beside([block(board, left, tall), moves(tall), column], 2)
    elif (rows := len(board + legend(both, left))) + _LEAST_NOTES + 3 * is_judged <= tall:
        rows = max(rows, min(tall * 2 // 3, tall - _LEAST_NOTES - 3 * is_judged))
        body = beside([block(board + legend(both, left), left, rows), moves(rows)], 2)
        body += notes(width, tall - rows)
    else:
        upper = [line for player in both for line in player.lines(right)]
        rows = max((tall - len(upper)) // 2, 2)
        column = upper + moves(rows) + notes(right, tall - len(upper) - rows)
        body = beside([block(board, left, tall), block(column, right, tall)], 2)
    about = f"as {one_line(viewer)} saw it" if viewer else contest.title(game.fixture.match)
    title = f"Game {game.id}, {about}"
    result = clip(game_result(contest, game.summary, 18), max(width // 2, width - len(title) - 8))
    return block([heading(title, width, result), *body], width, height)


def _better(game: AnyGame, step: Step, shown: Diagram) -> dict[Place, str]:
    """Where the better move would have landed."""
    if not step.better or shown.scene.has_sides:
        return {}
    cells = game.touches(step.moment.previous, step.better)[-1:]
    return {shown.places[cell]: step.better for cell in cells if cell in shown.places}


def _move_list(table: Table, steps: list[Step], at: int, width: int, height: int) -> list[Line]:
    titles, rows = table.heading(max(width, 1)), height - 1
    first = max(0, min(at - rows // 2, len(steps) - rows))
    lines: list[Line] = [[Segment(titles, FAINT)]]
    for index, step in enumerate(steps[first : first + rows], first):
        style = BAD if step.is_decisive else PLAIN if index <= at else FAINT
        text = pad(table.row(step, len(titles)), len(titles))
        is_shown = at in (index, index + step.is_sealed)
        lines.append([Segment(text, Style(reverse=True) if is_shown else style)])
    return block(lines, len(titles), height)


def _notes(
    step: Step, rest: str, is_judged: bool, console: Console, width: int, height: int
) -> list[Line]:
    """`rest` is what the list of moves had no room for."""

    def wrapped(text: str) -> list[Line]:
        lines = Text(text.rstrip()).wrap(console, max(width, 1), overflow="fold")
        return [[Segment(line.plain)] for line in lines]

    lines = cropped(wrapped(rest), width, max(height // 2, 1)) if rest else []
    if is_judged:
        rows = 2 if width >= 2 * _LEAST_ASIDE else 6
        lines += [heading("Analysis", width), *block(wrapped(step.judgement), width, rows)]
    lines.append(heading("Output", width))
    return lines + wrapped(step.output)[-max(height - len(lines), 1) :]
