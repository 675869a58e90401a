"""Positions and results, as the window is told of them."""

from collections.abc import Sequence
from functools import lru_cache

from referee.arena import GameRecord
from referee.games import AnyGame, History
from referee.views.account.games import outcome, why_score
from referee.views.clipping import clip_name
from referee.views.diagram import diagram_of
from referee.views.window.messages import Picture, Player

NAME_WIDTH = 24


def short(name: str) -> str:
    return clip_name(name, NAME_WIDTH)


def players(game: AnyGame, names: Sequence[str], tallies: Sequence[int]) -> tuple[Player, ...]:
    return tuple(
        Player(short(name), f"{color.capitalize()} · {game.tally_in_words(tally)}")
        for color, name, tally in zip(game.colors, names, tallies, strict=True)
    )


def picture_of(title: str, history: History, names: Sequence[str], status: str) -> Picture:
    game, tally = history.game, history.game.tally(history.position)
    sides = players(game, names, [tally[color] for color in game.colors])
    return Picture(
        title, diagram_of(history), sides, status, None if history.is_over else history.seat
    )


def final_picture(title: str, game: AnyGame, record: GameRecord, names: Sequence[str]) -> Picture:
    """Its words quote no bot, so the class may see them."""
    history = _replayed(game, tuple(record.all_moves), record.start)
    by_color = dict(zip(game.colors, map(short, names), strict=True))
    picture = picture_of(title, history, names, outcome(game, record, by_color))
    return picture._replace(to_move=None, aside=why_score(game, record))


@lru_cache(maxsize=1)  # while no game is in play, a watcher is shown the last one at every beat
def _replayed(game: AnyGame, moves: tuple[str, ...], start: str) -> History:
    return History(game, moves, start)
