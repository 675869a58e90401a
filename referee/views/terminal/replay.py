"""Steps through a stored game, and lists the games of a results folder."""

from collections.abc import Callable
from typing import NamedTuple

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from referee.arena.log import parts_of
from referee.arena.record import MoveRecord
from referee.course.analysis.judging import Analysis
from referee.games import PASS, History
from referee.text import printable
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import StoredGame
from referee.views import wording
from referee.views.analysis import comments, turning_point
from referee.views.clipping import clip
from referee.views.notation import numbered, shares_numbers, written_line
from referee.views.terminal.position import is_colored, labelled_board, largest_size, legend
from referee.views.terminal.styled_lines import (
    BAD,
    BOLD,
    FAINT,
    PLAIN,
    Line,
    beside,
    block,
    heading,
    pad,
)

_FIGURES = f"{'depth':>5} {'nodes':>9} {'score':>7}"
_LEGEND_WIDTH = {"discs": 30, "chessmen": 31}
_HELP = "← → step   ↑ ↓ ten moves   Home End   q quit"
_FAR = 10**6
_STEPS = {
    **dict.fromkeys(("\x1b[C", "\x1bOC", "\xe0M", " ", "\r", "l", "n"), 1),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "\xe0K", "\x7f", "h", "p"), -1),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "\xe0P", "j"), 10),
    **dict.fromkeys(("\x1b[A", "\x1bOA", "\xe0H", "k"), -10),
    **dict.fromkeys(("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "G"), _FAR),
    **dict.fromkeys(("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "g"), -_FAR),
}


class _Step(NamedTuple):
    moves: list[str]  # of the whole game so far
    row: str
    output: str
    judgement: str = ""


def list_games(contest: Contest, console: Console) -> None:
    games = contest.store.summaries()
    titles = [contest.title(game.result.fixture.match) for game in games]
    widest = max(map(len, titles), default=0)
    for game, title in zip(games, titles, strict=True):
        label = f"{game.id:>{len(str(games[-1].id))}}  {title:<{widest}}"
        style = BAD if any(game.at_fault) else PLAIN
        result = wording.game_result(contest, game, 60)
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
    contest: Contest,
    game: StoredGame,
    analysis: Analysis | None,
    console: Console,
    read_keys: Callable[[], str],
) -> None:
    steps, at = _steps(contest, game, analysis), 0
    with console.screen():
        while True:
            frame = _frame(contest, game, steps, at, console)
            moved = ([Control.move_to(0, n).segment, *line] for n, line in enumerate(frame))
            console.print(
                Segments([segment for line in moved for segment in line]), end="", crop=False
            )
            keys = read_keys()
            while keys:  # several may arrive at once
                key = next((key for key in _STEPS if keys.startswith(key)), keys[0])
                if key in ("q", "Q") or keys == "\x1b":
                    return
                at = min(max(at + _STEPS.get(key, 0), 0), len(steps) - 1)
                keys = keys[len(key) :]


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
    summary = turning_point(contest, game, analysis) if analysis else ""
    rules, moves = contest.game, list(record.opening)
    history = History(rules, moves)

    def movers_output() -> str:
        """Both logs have a part of this title where the colours share a move's number."""
        return parts[history.color].get(f"move {history.move_number}", "")

    start = f"opening {written_line(rules, moves)}" if moves else "start"
    steps = [_Step(list(moves), f"{'':>3} {start}", output("start"), summary)]
    for move in record.moves:
        moves.append(move.move)
        if move.move == PASS:
            steps.append(_Step(list(moves), f"{'':>3} {move.color} passes", ""))
        else:
            judgement = judgements.get(history.move_number, "")
            row = _row(history, move, contest.settings.limits.has_bank)
            steps.append(_Step(list(moves), row, movers_output(), judgement))
            history.push(move.move)
    last = f"{'':>3} {record.ending.replace('_', ' ')} {record.reason}".rstrip()
    printed = f"{'' if history.is_over else movers_output()}{output('end')}{record.detail}"
    return [*steps, _Step(moves, last, printed, summary)]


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
    contest: Contest, game: StoredGame, steps: list[_Step], at: int, console: Console
) -> list[Line]:
    width, height = console.size
    colored, history = is_colored(console), History(contest.game, steps[at].moves)
    columns = _columns(contest)
    beside_moves, below = width - len(columns) - 2, 16 + (3 if steps[0].judgement else 0)
    size = largest_size(contest.game, colored, beside_moves - 2, height - below)
    names = {color: contest.name(entry) for color, entry in game.record.players.items()}
    board = labelled_board(history, size, colored)
    left_width = max(
        Segment.get_line_length(board[0]), min(_LEGEND_WIDTH[contest.game.look], beside_moves)
    )
    left = board + legend(history, names, colored, left_width)
    rows = len(left) - 1
    first = max(0, min(at - rows // 2, len(steps) - rows))
    right: list[Line] = [[Segment(columns, FAINT)]]
    for index, step in list(enumerate(steps))[first : first + rows]:
        style = Style(reverse=True) if index == at else PLAIN if index < at else FAINT
        right.append([Segment(pad(step.row, len(columns)), style)])
    title = f"Game {game.id}, {contest.title(game.fixture.match)}"
    result = wording.game_result(contest, game.summary, 18)
    lines = [
        heading(title, width, clip(result, max(width // 2, width - len(title) - 8))),
        *beside([block(left, left_width, len(left)), block(right, len(columns), len(left))], 2),
    ]
    if steps[0].judgement:
        comment = Text(steps[at].judgement).wrap(console, width)
        lines += [
            heading("Analysis", width),
            *block([[Segment(c.plain)] for c in comment], width, 2),
        ]
    lines.append(heading("Output", width))
    wrapped = Text(steps[at].output.rstrip()).wrap(console, width, overflow="fold")
    room = max(height - len(lines) - 1, 1)
    lines += [[Segment(line.plain)] for line in list(wrapped)[-room:]]
    return block([*block(lines, width, height - 1), [Segment(_HELP, BOLD)]], width, height)
