"""Tournament formats. Pure: entries and finished games in, games due and standings out."""

from collections.abc import Callable, Sequence

from referee.formats.base import Format, Rules
from referee.formats.knockout import Knockout

TOURNAMENT_FORMATS: dict[str, Callable[[Sequence[str], Rules], Format]] = {"knockout": Knockout}
