"""Chance that depends only on the seed and on what is being drawn.

It is a hash, not the `random` module, so that every version of Python draws the same.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice


def draw(seed: int, *labels: object) -> int:
    """A number from 0 to 2**31 - 1, which fits an int in any bot's language."""
    text = "/".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) >> 1


def shuffled(entries: Sequence[str], seed: int) -> list[str]:
    return sorted(entries, key=lambda entry: (draw(seed, "seeding", entry), entry))


def nth_distinct(count: int, n: int, seed: int, *labels: object) -> int:
    """Item n of a shuffle of range(count), which starts again when it runs out."""
    return next(islice(shuffle(count, seed, *labels), n % count, None))


def shuffle(count: int, seed: int, *labels: object) -> Iterator[int]:
    moved: dict[int, int] = {}
    for place in range(count):
        pick = place + draw(seed, *labels, place) % (count - place)
        moved[place], moved[pick] = moved.get(pick, pick), moved.get(place, place)
        yield moved[place]
