"""Pairs Swiss rounds by maximum-weight matching. Entries are numbers here, and so is the bye."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from referee.formats.lots import draw

Pair = tuple[int, int]  # the lower number first
Pairer = Callable[[Mapping[int, float], Collection[Pair], int, int], list[Pair] | None]

_NOISE_BITS = 40
_MIXER = 0x9E3779B97F4A7C15


def best_pairs(
    points: Mapping[int, float], met: Collection[Pair], reach: int, seed: int
) -> list[Pair] | None:
    """Pairs with as near equal points as can be, and none that has met; None if there are none.

    Among equals, the upper half by seed meets the lower. Only those within `reach` places of one
    another are tried, which keeps a large field quick.
    """
    ranked = sorted(points, key=lambda seat: (-points[seat], seat))
    equals, edges, salt = Counter(points.values()), [], draw(seed, "pairing")
    for place, ours in enumerate(ranked):
        # The bye is ranked last, and may have to reach far up for an entry that has had none.
        for other in sorted({*range(place + 1, min(place + reach, len(ranked))), len(ranked) - 1}):
            theirs = ranked[other]
            pair = (ours, theirs) if ours < theirs else (theirs, ours)
            if pair in met or other == place:
                continue
            apart = round(2 * (points[ours] - points[theirs]))
            ideal = 1 if apart else min(equals[points[ours]], reach) // 2
            cost = (apart**2 << 40) + (other - place - ideal) ** 2
            # With noise below all else there is one best matching, whatever library finds it.
            noise = pow((salt + (pair[0] << 13) + pair[1]) * _MIXER, 3, 2**64) >> 64 - _NOISE_BITS
            edges.append((*pair, (1 << 124) - (cost << _NOISE_BITS + 12) - noise))
    return _perfect_matching(ranked, edges)


def further_rounds(
    seats: Sequence[int], met: Collection[Pair], count: int, seed: int
) -> list[list[Pair]] | None:
    """Any pairs for this many more rounds; None if they were not found."""
    rounds, used = [], set(met)
    for _ in range(count):
        pairs = best_pairs(dict.fromkeys(seats, 0), used, len(seats), seed)
        if pairs is None:
            return None
        rounds.append(pairs)
        used.update(pairs)
    return rounds


def _perfect_matching(seats: Sequence[int], edges: list[tuple[int, int, int]]) -> list[Pair] | None:
    import rustworkx  # only a Swiss needs it

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted((min(pair), max(pair)) for pair in matching)
    return pairs if 2 * len(pairs) == len(seats) else None
