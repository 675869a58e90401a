"""How much source each pair shares, found through an index of who holds each fingerprint."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from referee.submissions.similarity.tokens import Source

_COMMON_SHARE, _COMMON_LEAST = 0.2, 5
_LEAST_CODE = 40  # fingerprints; a few lines are no evidence, even if they are the whole bot


def common_above(entries: int) -> int:
    """Code that more entries than this hold is the class's common property."""
    return max(_COMMON_LEAST, int(entries * _COMMON_SHARE))


class Overlap:
    """`share[a, b]` is the part of the smaller bot's own code that the other has too.

    The sources are the class's, then those of earlier years, and then the built-in bots'.
    """

    def __init__(
        self, sources: Sequence[Source], starters: Sequence[Source], students: int, earlier: int
    ) -> None:
        self._students, self._earlier = students, earlier
        given = set().union(*(starter.fingerprints(window=1) for starter in starters))
        self._holders: dict[int, list[int]] = defaultdict(list)
        for bot, source in enumerate(sources):
            for fingerprint in source.fingerprints() - given:
                self._holders[fingerprint].append(bot)
        shared = np.zeros((len(sources), len(sources)), np.float32)
        self._all, self._common = Counter[int](), Counter[int]()
        for holders, count in Counter(map(tuple, self._holders.values())).items():
            self._all.update(dict.fromkeys(holders, count))
            self._common.update(dict.fromkeys(holders, count * self._is_common(holders)))
            weight = count / max(len(holders) - 1, 1) ** 0.5
            # To copy a built-in bot counts, however many do it.
            if rows := list(
                filter(self._is_built_in, holders) if self._is_common(holders) else holders
            ):
                shared[np.ix_(rows, holders)] += weight
        shared = np.maximum(shared, shared.T)
        own = shared.diagonal()
        smaller = np.maximum(np.minimum.outer(own, own), shared)
        self.share = shared / np.maximum(smaller, _LEAST_CODE)
        self.twins = _twins(sources, starters)
        for group in self.twins:
            self.share[np.ix_(group, group)] = 1

    def common_part(self, bot: int) -> float:
        """How much of its own code is left out, as the class's common property."""
        return self._common[bot] / max(self._all[bot], _LEAST_CODE)

    def counts(self, fingerprint: int, pair: tuple[int, int]) -> bool:
        """Whether this fingerprint, which both hold, is part of their share."""
        holders = self._holders.get(fingerprint)
        if self.are_twins(*pair):
            return holders is not None
        return bool(holders and (not self._is_common(holders) or any(map(self._is_built_in, pair))))

    def are_twins(self, first: int, second: int) -> bool:
        return any(first in group and second in group for group in self.twins)

    def _is_built_in(self, bot: int) -> bool:
        return bot >= self._students + self._earlier

    def _is_common(self, holders: Sequence[int]) -> bool:
        """Earlier years are counted apart, so they do not change what is common in this class."""
        start, end = (bisect_left(holders, self._students + n) for n in (0, self._earlier))
        old = end - start
        return len(holders) - old > common_above(self._students) or old > common_above(
            self._earlier
        )


def _twins(sources: Sequence[Source], starters: Sequence[Source]) -> list[list[int]]:
    """Groups whose own files are identical, however short or however many they are."""
    given = frozenset[str]().union(*(starter.texts() for starter in starters))
    groups: dict[frozenset[str], list[int]] = defaultdict(list)
    for bot, source in enumerate(sources):
        groups[source.texts() - given].append(bot)
    return [group for own, group in groups.items() if own and len(group) > 1]
