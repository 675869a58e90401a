"""The opening of each pair of a friendly. More pairs only add to the end of the list."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice

from referee.entries.books import BLOCK
from referee.formats.lots import draw, shuffle
from referee.games import AnyGame, History
from referee.games.openings import Setup

_TRIES = 8


def draw_setups(game: AnyGame, book: Sequence[Setup], pairs: int, seed: int) -> tuple[Setup, ...]:
    """The book, shuffled, and then as many made from it as are still needed."""
    shuffled = [
        book[first + index]
        for first in range(0, min(pairs, len(book)), BLOCK)
        for index in shuffle(min(BLOCK, len(book) - first), seed, "friendly", "opening")
    ]
    return tuple(islice(chain(shuffled, _lengthened(game, shuffled, seed)), pairs))


def _lengthened(game: AnyGame, book: list[Setup], seed: int) -> Iterator[Setup]:
    """By a random move for each side, or more. Both bots play both sides, so that is still fair."""
    seen = set(book)
    for number, setup in enumerate(cycle(book)):
        history, made = History(game, setup.opening, setup.start), setup
        for ply in range(2 * _TRIES):
            if history.is_chance or game.is_hidden:  # luck tells the pairs apart by itself
                break
            # A game that lists them in no fixed order would not resume. Stored draws need the rest.
            legal = history.legal if game.book else sorted(history.legal)
            history.push(legal[draw(seed, "more", number, ply) % len(legal)])
            if history.is_over:
                break
            if ply % 2 and (made := Setup.of(history)) not in seen:
                break
        seen.add(made)
        yield made
