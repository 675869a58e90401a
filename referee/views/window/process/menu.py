"""Moves as buttons. Where they are too many for one row, they are paged, and found by typing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.views.diagram import Offer
from referee.views.window.messages import MOVE, Button

ACROSS, DOWN = 4, 5
_MOST_IN_A_ROW, _LETTERS_IN_A_ROW = 10, 60


def button_for(offer: Offer) -> Button:
    return Button(offer.label, MOVE + offer.move)


def fit_in_a_row(offers: Sequence[Offer]) -> bool:
    return len(offers) <= _MOST_IN_A_ROW and sum(len(o.label) for o in offers) <= _LETTERS_IN_A_ROW


@dataclass(frozen=True)
class Menu:
    offers: tuple[Offer, ...]
    typed: str = ""
    page: int = 0

    @cached_property
    def matches(self) -> list[Offer]:
        """Those that hold what was typed. One that is just that comes first."""
        typed = self.typed.strip()
        found = [o for o in self.offers if typed.lower() in f"{o.label}\n{o.move}".lower()]
        return sorted(found, key=lambda o: (typed != o.label, typed.lower() != o.label.lower()))

    @property
    def pages(self) -> int:
        return max(-(-len(self.matches) // (ACROSS * DOWN)), 1)

    @property
    def buttons(self) -> list[Button]:
        """Of this page. Enter presses the first, if no other can be meant."""
        shown = [button_for(o) for o in self.matches[self.page * ACROSS * DOWN :][: ACROSS * DOWN]]
        is_exact = shown and shown[0].label.lower() == self.typed.strip().lower()
        if is_exact or len(self.matches) == 1:
            shown[0] = shown[0]._replace(keys=("ENTER", "NUM_ENTER"))
        return shown

    def with_typed(self, typed: str) -> "Menu":
        return Menu(self.offers, typed)

    def turned(self, pages: int) -> "Menu":
        return replace(self, page=(self.page + pages) % self.pages)
