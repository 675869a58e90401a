"""An analysis in words and as JSON."""

from dataclasses import asdict, replace
from typing import Any

from referee.arena import GameRecord
from referee.games import AnyGame
from referee.practice.analysis.judging import Analysis, Judgement
from referee.tournament import Contest, StoredGame
from referee.views.clipping import clip_name


def unit_of(game: AnyGame) -> str:
    return game.lead_unit or game.score_unit


def positions_before(record: GameRecord) -> list[Any]:
    """One for each move that an analysis judges."""
    return [history.position for history, _ in record.replay()]


def as_written(contest: Contest, game: StoredGame, analysis: Analysis) -> Analysis:
    """With its moves as people write them."""
    write = contest.game.notation
    moves = [
        replace(move, move=write(position, move.move), best=write(position, move.best))
        for move, position in zip(analysis.moves, positions_before(game.record), strict=True)
    ]
    return replace(analysis, moves=moves)


def lead(contest: Contest, move: Judgement) -> float:
    """Of the first colour, after the move."""
    return move.value if move.color == contest.game.colors[0] else 0 - move.value


def figure(value: float, is_exact: bool, sign: str = "+") -> str:
    return f"{value:{sign}.0f}" if is_exact else f"~{value:{sign}.1f}"


def turning_point(contest: Contest, game: StoredGame, analysis: Analysis) -> str:
    record, unit = game.record, unit_of(contest.game)
    if record.fault:
        return "The game was decided by the forfeit, not on the board."
    if not record.winner:
        return "The game was drawn."
    loser = next(color for color in record.players if color != record.winner)
    name = clip_name(contest.name(record.players[loser]), 40)
    if not (move := as_written(contest, game, analysis).losing_move(record)):
        return f"No one move lost it: {name} was behind from the start, and never had a chance."
    if move.exact:
        outcome = f"wins by {move.best_value:.0f}" if move.best_value else "draws"
        return (
            f"{name} lost the game at move {move.number}: {move.move} loses by {-move.value:.0f} "
            f"{unit}, and {move.best} {outcome}. That is exact."
        )
    return (
        f"{name} probably lost the game at move {move.number}: {move.move} is worth about "
        f"{move.value:+z.1f} {unit}, and {move.best} about {move.best_value:+z.1f}."
    )


def comments(contest: Contest, game: StoredGame, analysis: Analysis) -> dict[tuple[int, str], str]:
    """For each move, by its number and colour."""
    written = as_written(contest, game, analysis)
    colors, losing, said = contest.game.colors, written.losing_move(game.record), {}
    for move in written.moves:
        value = lead(contest, move)
        amount, about = ("{:.0f}", "exactly") if move.exact else ("{:.1f}", "about")
        state = f"{colors[value < 0].capitalize()} is ahead by {about} {amount.format(abs(value))}."
        words = [state if value else f"The game is {about} level."]
        if move.given_away:
            loss = f"{amount.format(move.given_away)} {unit_of(contest.game)}"
            words.append(f"{move.move} gave away {loss}; {move.best} was better.")
        said[move.number, move.color] = " ".join(
            words + (["This lost the game."] if move is losing else [])
        )
    return said


def analysis_json(contest: Contest, game: StoredGame, analysis: Analysis) -> dict[str, Any]:
    losing = analysis.losing_move(game.record)
    return {
        "id": game.id,
        "depth": analysis.depth,
        "moves": [asdict(move) | {"given_away": move.given_away} for move in analysis.moves],
        "losing_move": losing and losing.number,
        "detail": turning_point(contest, game, analysis),
    }
