"""GGF, the game format that Reversi programs read."""

import re
from collections.abc import Iterable, Mapping

from referee.games.base import PASS

_RESERVED = re.compile(r"[][;\\]")  # readers do not agree on how to escape these
_BOARD = "8 " + "-------- " * 3 + "---O*--- ---*O--- " + "-------- " * 3 + "*"


def ggf(tags: Mapping[str, str], moves: Iterable[tuple[str, float | None]]) -> str:
    """From the initial position. Each move, passes included, comes with its seconds if known."""
    header = "".join(f"{tag}[{_RESERVED.sub('_', value)}]" for tag, value in tags.items())
    plies = ""
    for ply, (move, seconds) in enumerate(moves):
        time = "" if seconds is None else f"//{seconds:.3f}"
        plies += f"{'BW'[ply % 2]}[{'PA' if move == PASS else move}{time}]"
    return f"(;GM[Othello]{header}TY[8]BO[{_BOARD}]{plies};)"
