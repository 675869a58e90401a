"""Whether a hidden game keeps to what it hands over, by playing twins of a random game."""

from collections.abc import Sequence
from random import Random
from typing import Any

from referee.games.base import Game
from referee.games.history import History
from referee.games.plain import as_plain
from referee.games.rules import CHANCE, LONGEST_MOVE
from referee.games.vetting.places import flaw, require

_TWINS, _EARLIEST, _MOVES_ALONGSIDE = 4, 30, 6


def vet_telling(game: Game[Any], position: Any, move: str, random: Random) -> None:
    for color in game.colors:
        try:
            as_plain(game.observe(position, color))
        except TypeError as error:
            raise flaw(f"`observe` must give plain data: {error}", game.observe) from None
        told = game.seen_as(position, move, color)
        is_line = isinstance(told, str) and told.isprintable() and 0 < len(told) <= LONGEST_MOVE
        require(
            told is None or is_line, "`seen_as` must give a line of text, or None", game.seen_as
        )
    color = game.color_to_move(position)
    if color == CHANCE:
        return
    guess = game.guess(as_plain(game.observe(position, color)), color, random)
    fits = guess is None or (
        game.color_to_move(guess) == color and set(game.legal(guess)) == set(game.legal(position))
    )
    require(fits, "`guess` must give a position with the same legal moves", game.guess)


def vet_twins(game: Game[Any], moves: Sequence[str], random: Random) -> None:
    """Where `observe` and `seen_as` cannot tell two games apart, no picture may."""
    for _ in range(_TWINS * bool(moves)):
        fork = random.randrange(min(len(moves), _EARLIEST))
        one, twin = History(game, moves[:fork]), History(game, moves[:fork])
        if one.color == CHANCE:
            twin.push(game.roll(twin.position, random))
        else:
            twin.push(random.choice(sorted(twin.legal)))
        one.push(moves[fork])
        for move in [*moves[fork + 1 :][:_MOVES_ALONGSIDE], None]:
            for color in game.colors:
                _vet_pictures(one, twin, color)
            if move is None or twin.is_over or one.color != twin.color or not twin.allows(move):
                break
            one.push(move)
            twin.push(move)


def _vet_pictures(one: History, twin: History, color: str) -> None:
    game, both = one.game, (one, twin)
    known = [(each.view_of(color), each.seen[color], each.is_over) for each in both]
    if known[0] == known[1] and not one.is_over:
        first, second = (game.scene(each.position, color).by_place() for each in both)
        cause = f"`scene` shows {color} what `observe` hides. Draw only what `viewer` may see"
        require(first == second, cause, game.scene)
