"""Which page of a chart or table is on show. Until a key turns it, it follows the games."""

from collections.abc import Collection
from typing import NamedTuple


class Pager:
    def __init__(self) -> None:
        self.chosen: int | None = None
        self.pages = 1
        self._shown = 0

    def page(self, pages: int, usual: int = 0) -> int:
        """The one to draw, now that there are this many."""
        self.pages = max(pages, 1)
        self._shown = min(usual if self.chosen is None else self.chosen, self.pages - 1)
        return self._shown

    def turn(self, way: int) -> None:
        if self.pages > 1:
            self.chosen = self._shown = (self._shown + way) % self.pages

    @property
    def label(self) -> str:
        return f"page {self._shown + 1} of {self.pages}" if self.pages > 1 else ""


class Room(NamedTuple):
    """What a chart is drawn in."""

    playing: Collection[str]  # the ids of the matches that are on the boards
    width: int
    height: int
    pager: Pager
