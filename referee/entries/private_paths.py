"""What no bot may read, even inside a folder that it may."""

from collections.abc import Iterable
from pathlib import Path

from referee.entries.entry import Entry
from referee.places import BUILT_IN_BOTS, cache_folder


def private_paths(results: Path, entries: Iterable[Entry]) -> tuple[str, ...]:
    """As text, which is far quicker than paths to send with every game."""
    sources = {entry.source for entry in entries if not entry.built_in}
    paths = {results, cache_folder(), BUILT_IN_BOTS, *sources}
    return tuple(sorted(str(path.resolve()) for path in paths))
