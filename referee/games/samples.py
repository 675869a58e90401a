"""Openings and drills from seeded random games, for a game that brings none of its own."""

from collections.abc import Iterator
from copy import copy
from functools import partial
from random import Random
from typing import Any

from referee.games.base import Game
from referee.games.history import History
from referee.games.memo import remembered
from referee.games.notation import without_comment
from referee.games.openings import Opening, Setup

_OPENING_TRIES = 60
_VARIETY, _MOST_PLIES = 400, 4  # it goes on until there were this many ways, or for so long
_DRILL_GAMES, _DRILL_MOVES = 4, 150


def random_openings(game: Game[Any]) -> tuple[Setup, ...]:
    """Short, since a longer one more often decides the game. None goes past an event of chance."""
    if game.is_hidden:  # where a bot that knew the openings would know its rival's secrets
        return (Setup(),)
    lines = remembered(game.game_id, "openings", partial(_random_openings, game))
    return tuple(Setup("", tuple(moves)) for moves in lines)


def _random_openings(game: Game[Any]) -> list[Opening]:
    random, first, found = Random(0), History(game), dict[Opening, None]()
    for _ in range(_OPENING_TRIES):
        history, opening, ways = copy(first), first.as_opening(), 1
        while not (history.is_chance or history.is_over or history.plies == _MOST_PLIES):
            ways *= len(history.legal)
            history.push(random.choice(sorted(history.legal)))
            opening = opening if history.is_over else history.as_opening()
            if ways >= _VARIETY and history.plies > 1:
                break
        found[opening] = None
    return list(found)


def drills_of(game: Game[Any]) -> Iterator[tuple[str, Opening]]:
    """Each is a kind of position, and the moves that lead to one."""
    if not game.drills:
        for moves, kind in remembered(game.game_id, "drills", partial(_random_drills, game)):
            yield kind, tuple(moves)
        return
    for line in game.drills.read_text(encoding="utf-8-sig").splitlines():
        kind, _, moves = without_comment(line).partition(":")
        if moves:
            yield kind.strip(), tuple(game.split(moves))


def _random_drills(game: Game[Any]) -> list[tuple[Opening, str]]:
    random, found, played = Random(0), dict[Opening, str](), 0
    for _ in range(_DRILL_GAMES):
        history, choices = History(game), dict[int, int]()  # by the length of the game so far
        history.settle(random)
        while not history.is_over:
            choices[len(history.moves)] = len(history.legal)
            history.push_random(random)
        for kind, length in {
            "the last move": max(choices, default=0),
            "few legal moves": min(choices, key=choices.__getitem__, default=0),
            "many legal moves": max(choices, key=choices.__getitem__, default=0),
        }.items():
            found.setdefault(tuple(history.moves[:length]), kind)
        if (played := played + history.plies) > _DRILL_MOVES:
            break
    return list(found.items())
