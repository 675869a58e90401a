"""GGF, the game format that Reversi programs read."""

import re
from collections.abc import Iterable, Mapping

from referee.games.reversi.diagram import write_diagram
from referee.games.reversi.position import Position
from referee.games.rules import PASS
from referee.games.transcript import Transcript

_RESERVED = re.compile(r"[][;\\]")  # readers do not agree on how to escape these


def ggf_line(transcript: Transcript) -> str:
    """GGF has a mark for a loss on time; any other forfeit is resigned."""
    score = transcript.score
    assert score
    mark = {"finished": "", "adjudication": "", "timeout": ":t"}.get(transcript.ending, ":r")
    tags = {
        "PC": transcript.event,
        "PB": transcript.players["black"].name,
        "PW": transcript.players["white"].name,
        "RE": f"{score['black'] - score['white']:+.3f}{mark}",
    }
    moves = [(move, seconds) for move, seconds, _ in transcript.moves]
    return ggf(tags, moves, transcript.start) + "\n"


def ggf(tags: Mapping[str, str], moves: Iterable[tuple[str, float | None]], start: str = "") -> str:
    """Each move, passes included, comes with its seconds if known."""
    header = "".join(f"{tag}[{_RESERVED.sub('_', value)}]" for tag, value in tags.items())
    squares, mover = (start or write_diagram(Position.initial())).replace("X", "*").split()
    board = " ".join(["8", *re.findall(".{8}", squares), mover])
    plies = ""
    for ply, (move, seconds) in enumerate(moves, mover == "O"):
        time = "" if seconds is None else f"//{seconds:.3f}"
        plies += f"{'BW'[ply % 2]}[{'PA' if move == PASS else move}{time}]"
    return f"(;GM[Othello]{header}TY[8]BO[{board}]{plies};)"
