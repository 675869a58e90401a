"""An analysis in words, as a table, and as JSON."""

from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.segment import Segment

from referee.course.analysis import Analysis, Judgement
from referee.games import PASS, History
from referee.tournament.contest import Contest
from referee.tournament.store import StoredGame
from referee.views import wording
from referee.views.lines import BAD, BOLD, FAINT, HEADING, PLAIN, PLAYING, Line, clip_name
from referee.views.position import position_lines, print_lines

_SLIP, _BLUNDER = 2, 6
_BAR = 12  # characters for each side


def lead(contest: Contest, move: Judgement) -> float:
    """Of the first colour, after the move."""
    return move.value if move.color == contest.game.colors[0] else 0 - move.value


def figure(value: float, is_exact: bool, sign: str = "+") -> str:
    return f"{value:{sign}.0f}" if is_exact else f"~{value:{sign}.1f}"


def turning_point(contest: Contest, game: StoredGame, analysis: Analysis) -> str:
    record, unit = game.record, contest.game.score_unit
    if record.fault:
        return "The game was decided by the forfeit, not on the board."
    if not record.winner:
        return "The game was drawn."
    loser = next(color for color in record.players if color != record.winner)
    name = clip_name(contest.name(record.players[loser]), 40)
    if not (move := analysis.losing_move(record)):
        return f"No one move lost it: {name} was behind from the start, and never had a chance."
    if move.exact:
        outcome = f"wins by {move.best_value:.0f}" if move.best_value else "draws"
        return (
            f"{name} lost the game at move {move.number}: {move.move} loses by {-move.value:.0f} "
            f"{unit}, and {move.best} {outcome}. That is exact."
        )
    return (
        f"{name} probably lost the game at move {move.number}: {move.move} is worth about "
        f"{move.value:+.1f} {unit}, and {move.best} about {move.best_value:+.1f}."
    )


def comments(contest: Contest, game: StoredGame, analysis: Analysis) -> dict[int, str]:
    """For each move, by its number."""
    colors, losing, said = contest.game.colors, analysis.losing_move(game.record), {}
    for move in analysis.moves:
        value = lead(contest, move)
        amount, about = ("{:.0f}", "exactly") if move.exact else ("{:.1f}", "about")
        state = f"{colors[value < 0].capitalize()} is ahead by {about} {amount.format(abs(value))}."
        words = [state if value else f"The game is {about} level."]
        if move.given_away:
            loss = f"{amount.format(move.given_away)} {contest.game.score_unit}"
            words.append(f"{move.move} gave away {loss}; {move.best} was better.")
        said[move.number] = " ".join(words + ["This lost the game."] * (move is losing))
    return said


def print_analysis(
    contest: Contest, game: StoredGame, analysis: Analysis, console: Console
) -> None:
    record, colors, unit = game.record, contest.game.colors, contest.game.score_unit
    losing = analysis.losing_move(record)
    title = f"Game {game.id} ({contest.title(game.fixture.match)})"
    console.print(f"{title}: {wording.game_result(contest, game.summary, 24)}", style=HEADING)
    if not analysis.moves:
        console.print("No move was played, so there is nothing to judge.")
        return
    scale = max(abs(move.value) for move in analysis.moves) or 1
    ahead = f"{colors[1]} ahead │ {colors[0]} ahead".center(2 * _BAR + 1)
    header = f"{'#':>3} {'move':<10} {'value':>6} {ahead} {'gave away':>9}  better"
    rows = [_row(contest, move, scale, move is losing) for move in analysis.moves]
    print_lines([[Segment(header, FAINT)], *rows], console)
    console.print(
        f"The value is the margin that {colors[0]} can expect after the move, in {unit}. "
        f"With ~ it is an estimate at depth {analysis.depth}, and without it is exact.\n",
        style=FAINT,
    )
    names = {color: contest.name(entry) for color, entry in record.players.items()}
    for color, name in names.items():
        own = [move for move in analysis.moves if move.color == color]
        given = sum(move.given_away for move in own)
        best = f"{sum(not move.given_away for move in own)} of its {len(own)} moves"
        console.print(
            f"{clip_name(name, 24)} gave away about {given:.0f} {unit}; {best} were best."
        )
    console.print(f"\n{turning_point(contest, game, analysis)}", style=BOLD)
    if losing:
        before = [move for move in record.all_moves if move != PASS][: losing.number - 1]
        print_lines(position_lines(History(contest.game, before), names, console), console)


def _row(contest: Contest, move: Judgement, scale: float, has_lost: bool) -> Line:
    value, loss = lead(contest, move), move.given_away
    bar = "━" * round(_BAR * abs(value) / scale)
    style = BAD if loss >= _BLUNDER or has_lost else PLAYING if loss >= _SLIP else PLAIN
    verdict = f"{figure(loss, move.exact, ''):>9}  {move.best}" if loss else ""
    return [
        Segment(
            f"{move.number:>3} {f'{move.color} {move.move}':<10} {figure(value, move.exact):>6} "
        ),
        Segment(f"{bar * (value < 0):>{_BAR}}│{bar * (value > 0):<{_BAR}} ", FAINT),
        Segment(verdict + "  ← lost the game" * has_lost, style),
    ]


def analysis_json(contest: Contest, game: StoredGame, analysis: Analysis) -> dict[str, Any]:
    losing = analysis.losing_move(game.record)
    return {
        "id": game.id,
        "depth": analysis.depth,
        "moves": [asdict(move) | {"given_away": move.given_away} for move in analysis.moves],
        "losing_move": losing and losing.number,
        "detail": turning_point(contest, game, analysis),
    }
