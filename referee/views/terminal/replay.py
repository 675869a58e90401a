"""Steps through a stored game, and lists the games of a results folder."""

from contextlib import suppress
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from referee.arena import MoveRecord
from referee.arena.bot_output import parts_of
from referee.games import History
from referee.practice.analysis.judging import Analysis
from referee.text import printable
from referee.tournament import Contest, StoredGame
from referee.views import wording
from referee.views.account.games import game_result, why_score
from referee.views.analysis import comments, turning_point
from referee.views.clipping import clip
from referee.views.diagram import diagram_of
from referee.views.notation import expected_line, numbered, shares_numbers, written_line
from referee.views.terminal.console import colors_of
from referee.views.terminal.full_screen import QUIT_KEYS, FullScreen
from referee.views.terminal.position import labelled_board, largest_size, legend
from referee.views.terminal.styled_lines import Line, beside, block, heading, key_line, pad
from referee.views.terminal.styles import BAD, FAINT, PLAIN

_FIGURES = f"{'depth':>5} {'nodes':>9} {'score':>7}"
_LEGEND_WIDTH = 31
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


class _Step(NamedTuple):
    moves: list[str]  # of the whole game so far
    row: str
    output: str
    judgement: str = ""
    better: str = ""  # than the move that was played
    is_decisive: bool = False  # the losing move, or a forfeit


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
    console.print(_columns(contest))
    for step in _steps(contest, game, analysis):
        console.print(step.row, soft_wrap=True)
        if step.judgement:
            console.print(f"      {step.judgement}", soft_wrap=True)
        for line in step.output.splitlines():
            console.print(f"      | {line}", soft_wrap=True)


def step_through(
    contest: Contest, game: StoredGame, analysis: Analysis | None, console: Console
) -> None:
    steps, at = _steps(contest, game, analysis), 0
    decisive = next((n for n, step in enumerate(steps) if step.is_decisive), None)
    hints = [("q", "quit"), ("← →", "step"), ("↑ ↓", "ten moves"), ("Home End", "jump")]
    if decisive is not None:
        hints.append(("m", "the forfeit" if game.record.fault else "the losing move"))
    elif not analysis and game.record.winner:
        hints.append(("--analyse", "finds the losing move"))
    with FullScreen(console) as screen, suppress(EOFError):
        while True:
            width, height = screen.size
            frame = _frame(contest, game, steps, at, console, (width, height - 1))
            screen.draw([*frame, key_line(hints, width)])
            for key in screen.keys(_RESIZE_BEAT):
                if key in QUIT_KEYS:
                    return
                at = decisive if key == "m" and decisive else at + _STEPS.get(key, 0)
                at = min(max(at, 0), len(steps) - 1)


def _steps(contest: Contest, game: StoredGame, analysis: Analysis | None) -> list[_Step]:
    record = game.record
    logs = {color: contest.store.log(game.id, color) for color in record.players}
    parts = {
        color: parts_of(printable(log.read_text("utf-8", "replace"))) if log.exists() else {}
        for color, log in logs.items()
    }

    def output(title: str) -> str:
        return "".join(by_title.get(title, "") for by_title in parts.values())

    judgements = comments(contest, game, analysis) if analysis else {}
    better = (
        {(m.number, m.color): m.best for m in analysis.moves if m.given_away} if analysis else {}
    )
    losing = analysis and analysis.losing_move(record)
    summary = turning_point(contest, game, analysis) if analysis else ""
    rules, moves = contest.game, list(record.opening)
    history = record.history(moves)

    def movers_output() -> str:
        """Both logs have a part of this title where the colours share a move's number."""
        return parts[history.color].get(f"move {history.move_number}", "")

    start = f"opening {written_line(rules, moves, record.start)}" if moves else "start"
    steps = [_Step(list(moves), f"{'':>3} {start}", output("start"), summary)]
    for move in record.moves:
        moves.append(move.move)
        if move.is_forced:
            steps.append(_Step(list(moves), f"{'':>3} {move.color} passes", ""))
        else:
            key = history.move_number, history.color
            judged = judgements.get(key, ""), better.get(key, "")
            is_losing = bool(losing and (losing.number, losing.color) == key)
            row = _row(history, move, contest.settings.limits.has_bank)
            line = expected_line(history, move.info)
            printed = movers_output() + (line and f"It expects: {line}\n")
            steps.append(_Step(list(moves), row, printed, *judged, is_losing))
            history.push(move.move)
    last = f"{'':>3} {record.ending.replace('_', ' ')} {record.reason}".rstrip()
    printed = f"{'' if history.is_over else movers_output()}{output('end')}{record.detail}"
    printed += f"\n{why_score(rules, record)}"
    return [*steps, _Step(moves, last, printed, summary, is_decisive=bool(record.fault))]


def _columns(contest: Contest) -> str:
    move = "   move" if shares_numbers(contest.game) else "move"
    bank = f" {'bank':>6}" if contest.settings.limits.has_bank else ""
    return f"{'#':>3} {move:<10} {'time':>8}{bank} {_FIGURES}"


def _row(before: History, move: MoveRecord, has_bank: bool) -> str:
    def figure(key: str, width: int) -> str:
        value = move.info.get(key)
        if value is None:
            return " " * width
        text = f"{value:,}" if isinstance(value, int) else f"{round(value, 2):g}"
        return (text if len(text) <= width else f"{value:.1e}").rjust(width)

    figures = f"{figure('depth', 5)} {figure('nodes', 9)} {figure('score', 7)}"
    game, number = before.game, before.move_number
    written = game.notation(before.position, move.move)
    played = f" {move.color} {written}"
    if shares_numbers(game):
        dots, _, written = (
            numbered(game, before.plies, written).removeprefix(str(number)).partition(" ")
        )
        played = f"{dots:<3} {written}"
    taken = f"{move.ms / 1000:.3f}"[:6]
    bank = f" {wording.clock_face(move.bank_ms / 1000):>6}" if has_bank else ""
    return f"{number:>3}{played:<11} {taken:>6} s{bank} {figures}".rstrip()


def _frame(
    contest: Contest,
    game: StoredGame,
    steps: list[_Step],
    at: int,
    console: Console,
    size: tuple[int, int],
) -> list[Line]:
    """The board and the moves, with the rest beside them if there is room, and otherwise below."""
    (width, height), rules, step = size, contest.game, steps[at]
    colors = colors_of(console)
    history = game.record.history(step.moves)
    columns = _columns(contest)
    diagram, room = diagram_of(history), width - len(columns) - 2
    is_wide = room >= 4 * len(diagram.scene.columns) + 4 + _LEAST_ASIDE
    below = 2 if is_wide else 15 + (3 if steps[0].judgement else 0)
    squares = largest_size(
        diagram.scene, colors, room - 2 - is_wide * (_LEAST_ASIDE + 2), height - below
    )
    better = step.better and not diagram.scene.has_sides and rules.square(step.better)
    marks = {diagram.places[better]: step.better} if better and better in diagram.places else None
    left = labelled_board(diagram, squares, colors, marks)
    left_width = Segment.get_line_length(left[0])
    left_width = left_width if is_wide else max(left_width, min(_LEGEND_WIDTH, room))
    aside = room - left_width - 2 if is_wide else width
    names = {color: contest.name(entry) for color, entry in game.record.players.items()}
    players = legend(history, names, colors, aside if is_wide else left_width)
    left += [] if is_wide else players
    tall = height - 1 if is_wide else len(left)
    upper = [block(left, left_width, tall), _move_list(columns, steps, at, tall)]
    rest = height - 1 - (len(players) + 1 if is_wide else tall)
    notes = _notes(step, bool(steps[0].judgement), console, aside, rest)
    if is_wide:
        upper, notes = [*upper, block([*players, [], *notes], aside, tall)], []
    title = f"Game {game.id}, {contest.title(game.fixture.match)}"
    result = clip(game_result(contest, game.summary, 18), max(width // 2, width - len(title) - 8))
    return block([heading(title, width, result), *beside(upper, 2), *notes], width, height)


def _move_list(columns: str, steps: list[_Step], at: int, height: int) -> list[Line]:
    rows = height - 1
    first = max(0, min(at - rows // 2, len(steps) - rows))
    lines: list[Line] = [[Segment(columns, FAINT)]]
    for index, step in list(enumerate(steps))[first : first + rows]:
        style = BAD if step.is_decisive else PLAIN if index <= at else FAINT
        lines.append(
            [Segment(pad(step.row, len(columns)), Style(reverse=True) if index == at else style)]
        )
    return block(lines, len(columns), height)


def _notes(step: _Step, is_judged: bool, console: Console, width: int, height: int) -> list[Line]:
    def wrapped(text: str) -> list[Line]:
        lines = Text(text.rstrip()).wrap(console, max(width, 1), overflow="fold")
        return [[Segment(line.plain)] for line in lines]

    lines = []
    if is_judged:
        rows = 2 if width >= 2 * _LEAST_ASIDE else 6
        lines += [heading("Analysis", width), *block(wrapped(step.judgement), width, rows)]
    lines.append(heading("Output", width))
    return lines + wrapped(step.output)[-max(height - len(lines), 1) :]
