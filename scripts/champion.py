"""Lets a script use the champion's modules in its own process."""

import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from environment import ROOT

FOLDER = ROOT / "bots" / "champion"
sys.path.insert(0, str(FOLDER))

from engine import START, Engine

_scratch = tempfile.TemporaryDirectory(prefix="champion-")


@cache
def _code() -> Path:
    """Freshly compiled, so that a benchmark measures the source as it is now."""
    code = Path(_scratch.name, "engine.o")
    subprocess.run([sys.executable, FOLDER / "build.py", code], check=True)
    return code


def load_engine(**options) -> Engine:
    return Engine(_code(), **options)


def self_play(engine: Engine, dice: random.Random, slip: float = 0) -> list[tuple[int, int]]:
    """A quick game from move 5 on. `slip` is the chance of a random move after the first 8."""
    (own, other), positions = START, []
    while engine.legal_moves(own, other) or engine.legal_moves(other, own):
        if not engine.legal_moves(own, other):
            own, other = other, own
        positions.append((own, other))
        engine.search(own, other, 4)
        is_random = len(positions) <= 8 or dice.random() < slip
        squares = engine.squares(own, other) if is_random else [engine.best_move]
        own, other = engine.play(own, other, dice.choice(squares))
    return positions[4:]
