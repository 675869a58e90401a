"""Brings what an earlier format stored to today's shape, as each row is read.

No stored row is rewritten, so its checksum still vouches for what was written at the time.
A ladder's games come through here too.
"""

import re
from typing import Any

from referee.arena.verdicts import shown_move

_ILLEGAL_MOVE = re.compile(r"made an illegal move at move \d+: (.*?)\. ")


def current_settings(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 stated the openings under four keys, and had other names for two things."""
    if isinstance(data["openings"], dict):
        return data
    moves, fixed = data["openings"], data.pop("fixed_opening", None)
    book = zip(data.pop("starts", [""] * len(moves)), moves, strict=True)
    drawn = data.pop("drawn", [] if fixed is None else [["", fixed]])
    renamed = {"benchmarks": data.pop("ladder", []), "environment": data.pop("supplies", None)}
    return data | renamed | {"openings": {"book": list(book), "drawn": drawn}}


def current_record(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had an illegal move only in the verdict, and gained the other keys as it went."""
    if "illegal_move" in data:
        return data
    found = data["ending"] == "illegal_move" and _ILLEGAL_MOVE.search(data["detail"])
    data["illegal_move"] = shown_move(found[1]) if found else ""
    data["moves"] = [{"bank_ms": 0} | move for move in data["moves"]]
    data["evidence"] = [{"readings": {}} | each for each in data["evidence"]]
    return {"machine": "", "reason": "", "start": "", "remote": None} | data
