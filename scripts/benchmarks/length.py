"""What a game of 10,000 moves costs beside one of 1,000: time, bytes on the wire, and the store."""

import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

import referee
from benchmarks.common import FOLDER, INSTANT, REFEREE, conclude, play, sized, write
from referee.arena import channel
from referee.arena.game import Arena
from referee.execution.pool import LocalPool
from referee.tournament import open_contest

SHORT, LONG = sized((1000, 10_000), (20, 200))
ROUNDS = sized(5, 1)
MOST = 15

WALK = """
    from referee.games import Game, Outcome

    class Walk(Game):
        name, colors, parameters = "walk", ("first", "second"), {"length": 1}

        def initial(self): return 0
        def color_to_move(self, position): return self.colors[position % 2]
        def legal(self, position): return ["left", "right"] if position < self.length else []
        def play(self, position, move): return position + 1
        def outcome(self, position): return Outcome("first")
"""
LOOKS = INSTANT.replace("turn.legal_moves", "turn.position.legal_moves")


def seconds_of(*arguments: object) -> float:
    started = perf_counter()
    subprocess.run([*REFEREE, *map(str, arguments)], check=True, capture_output=True)
    return perf_counter() - started


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def wire_bytes(results: Path) -> int:
    """All that the referee sends to both bots."""
    frames, encode = [], channel.encode
    spy = patch.object(channel, "encode", lambda sent: frames.append(encode(sent)) or frames[-1])
    with open_contest(results) as contest, Arena() as arena, spy:
        arena.play_game(contest.spec(contest.store.game(1).fixture))
    return sum(map(len, frames))


def measure(pool: LocalPool, length: int) -> dict[str, float]:
    game, bot = f"{write('walk.py', WALK)}:length={length}", write("ada.py", LOOKS)
    series = [play(pool, bot, bot, 1, game=game, move_time=30) for _ in range(ROUNDS)]
    assert all(len(each.records[0].moves) == length for each in series)
    referee.play(bot, bot, game=game, move_time=30, out=(results := FOLDER / str(length)))
    return {
        "seconds to play": median(each.seconds for each in series),
        "bytes on the wire": wire_bytes(results),
        "bytes in the store": size_of(results),
        "seconds to verify": seconds_of("verify", results),
        "seconds to replay": seconds_of("replay", results, 1),
        "seconds to make the site": seconds_of(
            "export", results, "--to", "html", "--out", results / "site"
        ),
        "bytes in the site": size_of(results / "site"),
    }


with LocalPool(1) as pool:
    measure(pool, SHORT // 10)  # so that the worker has started
    short, long = measure(pool, SHORT), measure(pool, LONG)
for key in short:
    print(f"{key:26} {short[key]:14,.2f} {long[key]:14,.2f} {long[key] / short[key]:6.1f} times")
conclude(any(long[key] > MOST * short[key] for key in short) and f"A ratio is over {MOST}.")
