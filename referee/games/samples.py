"""Openings and drills from seeded random games, for a game that brings none of its own."""

from collections.abc import Iterator
from random import Random
from typing import Any

from referee.games.base import Game
from referee.games.history import History
from referee.games.notation import without_comment
from referee.games.openings import Opening, Setup

_OPENINGS, _OPENING_TRIES = 200, 400
_MOST_LISTED, _FEWEST = 100_000, 10  # so that thousands of legal moves slow no command
_DRILL_GAMES = 4


def random_openings(game: Game[Any]) -> tuple[Setup, ...]:
    """Short, since a longer one more often decides the game. None goes past an event of chance."""
    random, found = Random(0), dict[Setup, None]()
    length = min(max(game.typical_plies // 8, 2), 4)
    listed = 0
    for _ in range(_OPENING_TRIES):
        history, setup = History(game), Setup()
        while history.plies < length and not (history.is_chance or history.is_over):
            listed += len(history.legal)
            history.push(random.choice(sorted(history.legal)))
            setup = setup if history.is_over else Setup.of(history)
        found[setup] = None
        if len(found) == _OPENINGS or (listed > _MOST_LISTED and len(found) >= _FEWEST):
            break
    return tuple(found)


def drills_of(game: Game[Any]) -> Iterator[tuple[str, Opening]]:
    """Each is a kind of position, and the moves that lead to one."""
    if not game.drills:
        yield from _random_drills(game)
        return
    for line in game.drills.read_text(encoding="utf-8-sig").splitlines():
        kind, _, moves = without_comment(line).partition(":")
        if moves:
            yield kind.strip(), tuple(game.split(moves))


def _random_drills(game: Game[Any]) -> Iterator[tuple[str, Opening]]:
    random, found = Random(0), dict[tuple[str, ...], str]()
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
    return ((kind, moves) for moves, kind in found.items())
