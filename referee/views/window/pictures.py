"""Positions and results, as the window is told of them."""

from collections.abc import Sequence
from functools import lru_cache

from referee.arena import GameRecord
from referee.games import CHANCE, AnyGame, History
from referee.text import one_line
from referee.views.account.games import outcome, why_score
from referee.views.clipping import clip_name
from referee.views.diagram import Diagram, diagram_at
from referee.views.window.messages import Picture, Player

NAME_WIDTH = 24


def short(name: str) -> str:
    return clip_name(name, NAME_WIDTH)


def players(
    game: AnyGame, shown: Diagram, names: Sequence[str], tallies: Sequence[int]
) -> tuple[Player, ...]:
    def player(color: str, name: str, tally: int) -> Player:
        detail = _dotted(color.capitalize(), game.tally_in_words(tally))
        return Player(
            short(name), detail, _dotted(shown.scene.notes.get(color), shown.alert(color))
        )

    return tuple(map(player, game.colors, names, tallies))


def picture_of(
    title: str, history: History, names: Sequence[str], status: str, viewer: str | None = None
) -> Picture:
    """The board is never turned for its viewer, since the camera goes round it."""
    game, tally = history.game, history.game.tally(history.position)
    shown = diagram_at(game, history.position, history.last_cells, viewer)
    sides = players(game, shown, names, [tally[color] for color in game.colors])
    return Picture(title, shown, sides, status, None if history.is_over else history.seat)


def deed(color: str, name: str, written: str) -> str:
    """A move or an event, in words."""
    written = one_line(written, 60)
    return f"Chance: {written}" if color == CHANCE else f"{short(name)} played {written}"


def final_picture(
    title: str, game: AnyGame, record: GameRecord, names: Sequence[str], viewer: str | None = None
) -> Picture:
    """Its words quote no bot, so the class may see them."""
    history = _replayed(game, tuple(record.all_moves), record.start)
    by_color = dict(zip(game.colors, map(short, names), strict=True))
    picture = picture_of(title, history, names, outcome(game, record, by_color), viewer)
    return picture._replace(to_move=None, aside=why_score(game, record))


def _dotted(*parts: str | None) -> str:
    return one_line(" · ".join(filter(None, parts)), 60)


@lru_cache(maxsize=1)  # while no game is in play, a watcher is shown the last one at every beat
def _replayed(game: AnyGame, moves: tuple[str, ...], start: str) -> History:
    return History(game, moves, start)
