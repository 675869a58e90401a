from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).resolve().parents[2]
GAMES = ROOT / "tests" / "support" / "games"

FIRST_MOVE = "def find_best_move(turn):\n    return turn.legal_moves[0]\n"
LAST_MOVE = "def find_best_move(turn):\n    return turn.legal_moves[-1]\n"
BROKEN = "def find_best_move(turn)\n"


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def write_class(folder, size):
    """Instant, deterministic bots that all play differently."""
    for number in range(size):
        write(
            Path(folder, f"bot{number:02}.py"),
            f"""
            def find_best_move(turn):
                pick = {number} * turn.position.count(0) // 3 + {number}
                return turn.legal_moves[pick % len(turn.legal_moves)]
            """,
        )
    return Path(folder)


def outside_data(name):
    """The rows of a table that may not be shipped. Mark the test `outside_data`."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is outside data, and is not on this machine")
    return [line.split("\t") for line in path.read_text().splitlines()[1:]]
