"""How long work tells of itself, with no need to know of a terminal."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

OnProgress = Callable[[int, int], None]  # how many are done, and of how many


class Reporter:
    """This one says nothing."""

    def tell(self, *notes: str) -> None:
        """Asides."""

    def begin(self, step: str) -> None: ...

    def counting(self, doing: str, things: str) -> AbstractContextManager[OnProgress]:
        return nullcontext(lambda done, total: None)

    def waiting(self, doing: str) -> AbstractContextManager[object]:
        return nullcontext()
