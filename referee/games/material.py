"""What a course needs of a game, beyond playing it: openings, drills, opponents and starters."""

from collections.abc import Mapping
from pathlib import Path


class Material:
    book: Path  # balanced openings, one on each line
    drills: Path  # awkward positions, as "kind: moves" on each line
    bots_folder: Path  # its built-in bots, `sample` among them; absolute, or relative to ours
    starters: Path  # a folder for each language that `new` offers
    compilers: Mapping[str, str] = {}  # a built-in bot, named as its extra is -> the module
    judge: str | None = None  # the built-in bot that can analyse a game
    lead_unit: str = ""  # of an analysis, if that does not count what the score does
    slip_and_blunder: tuple[float, float] = (2, 6)  # how much of it a move gives away
