"""Solves positions with the champion in the given folder, which may be an older one.

Each line in is a board and its mover. Each line out is the move, the margin, the nodes and seconds.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

FOLDER = Path(sys.argv[1]).resolve()
sys.path.insert(0, str(FOLDER))

from engine import Engine
from thinking import think

with tempfile.TemporaryDirectory(prefix="champion-") as scratch:
    code = Path(scratch, "engine.o")
    subprocess.run([sys.executable, FOLDER / "build.py", code], check=True)
    engine = Engine(code)

for line in sys.stdin:
    board, mover = line.split()
    own, other = (
        sum(1 << square for square in range(64) if board[square] == side)
        for side in (mover, "XO".replace(mover, ""))
    )
    engine.forget()
    nodes, started = engine.nodes, time.process_time()
    found = think(engine, own, other)
    move = "abcdefgh"[found.square % 8] + str(found.square // 8 + 1)
    print(move, found.discs, engine.nodes - nodes, time.process_time() - started, flush=True)
