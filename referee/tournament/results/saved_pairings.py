"""Keeps the pairs of a large Swiss, whose rounds take seconds to work out. `verify` uses none."""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from referee.files.writing import write_whole
from referee.formats.pairing import Pair, best_pairs

_QUICK_ENOUGH = 100  # seats


def saved_pairs(
    results: Path, points: Mapping[int, float], met: Collection[Pair], reach: int, seed: int
) -> list[Pair] | None:
    """They can always be made again, so a file that is damaged or cannot be written is no fault."""
    if len(points) <= _QUICK_ENOUGH:
        return best_pairs(points, met, reach, seed)
    question = json.dumps([sorted(points.items()), sorted(met), reach, seed])
    file = results / "pairings" / f"{hashlib.sha256(question.encode()).hexdigest()[:32]}.json"
    with suppress(OSError, ValueError, TypeError):
        saved = [(ours, theirs) for ours, theirs in json.loads(file.read_bytes())]
        if sorted(seat for pair in saved for seat in pair) == sorted(points):
            return saved
    pairs = best_pairs(points, met, reach, seed)
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        write_whole(file, json.dumps(pairs))
    return pairs
