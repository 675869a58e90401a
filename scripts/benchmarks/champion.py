"""The champion's speed and strength."""

import argparse
import csv
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from champion import FOLDER, load_engine, self_play
from environment import ROOT

from benchmarks.common import moves_of, play, sized
from referee.arena.hosts import usable_cores
from referee.arena.record import GameRecord
from referee.arena.spec import Limits
from referee.errors import InputError
from referee.execution.pool import LocalPool
from referee.formats.series.elo import elo_of
from referee.games import History, find_game

# isort: split
from levels import choose
from thinking import think
from timing import Budget

LEVEL_GAMES = sized(100, 2)
LONG_GRACE = 10
REVERSI = find_game("reversi")


class Solution(NamedTuple):
    move: str
    discs: float
    nodes: float
    seconds: float


def clock(seconds: float):
    deadline = time.process_time() + seconds
    return lambda: deadline - time.process_time()


def solutions(folder: Path, rows: list[list[str]]) -> Iterator[Solution]:
    """Each is found only when it is asked for, so that two champions can take turns."""
    command = [sys.executable, ROOT / "scripts" / "solve_endings.py", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        for _, board, mover, *_ in rows:
            print(board, mover, file=it.stdin, flush=True)
            if not (answer := it.stdout.readline().split()):
                sys.exit(f"The champion in {folder} did not answer.")
            yield Solution(answer[0], *map(float, answer[1:]))


def endgame(file: Path, older: Path | None) -> None:
    """Solves FFO positions 1 to 44."""
    rows = list(csv.reader(file.read_text().splitlines(), delimiter="\t"))[1:45]
    solvers = [solutions(folder, rows) for folder in (FOLDER, older) if folder]
    solved, right = [], 0
    for (number, _, _, empties, margin, best_moves), *found in zip(rows, *solvers, strict=True):
        is_right = found[0].discs == int(margin) and found[0].move in best_moves
        right += is_right
        solved.append(found)
        print(
            f"{number:>2}: {empties} empty, {found[0].move} {found[0].discs:+3.0f}",
            "right" if is_right else "WRONG",
            *(f"{each.nodes / 1e6:8.1f} M nodes{each.seconds:7.2f} s" for each in found),
            flush=True,
        )
    print(f"Right: {right} of {len(rows)}")
    for name, part in ("1 to 39", solved[:39]), ("40 to 44", solved[39:]):
        nodes = [sum(found.nodes for found in each) for each in zip(*part, strict=True)]
        seconds = [sum(found.seconds for found in each) for each in zip(*part, strict=True)]
        beside = f", or {seconds[0] / seconds[-1]:.2f} of the older one's time" if older else ""
        print(f"{name}: {nodes[0] / 1e6:.0f} M nodes in {seconds[0]:.2f} s{beside}")


def midgame() -> None:
    """Nodes a second, and the depth reached in one second."""
    engine, dice, depths, rates = load_engine(), random.Random(1), [], []
    for _ in range(sized(8, 1)):
        for own, other in self_play(engine, dice)[8:29:5]:  # 48 to 28 empty squares
            engine.forget()
            nodes, started = engine.nodes, time.process_time()
            depths.append(think(engine, own, other, clock(1)).depth)
            rates.append((engine.nodes - nodes) / (time.process_time() - started))
    print(f"{len(depths)} positions, one second each, from an empty table")
    print(f"Nodes a second: median {median(rates) / 1e6:.1f} M")
    print(f"Depth: median {median(depths):g}, from {min(depths)} to {max(depths)}")


def late_moves(entry: str, record: GameRecord, move_time: float, bank: float) -> int:
    """Those that the usual grace would not have covered."""
    late, bank_ms = 0, 1000 * bank
    for move in moves_of(entry, [record]):
        late += move.ms > 1000 * (move_time + Limits().grace) + bank_ms
        bank_ms = move.bank_ms
    return late


def against(bot: str, level: int, games: int, move_time: float, bank: float, keep_alive: bool):
    """Plays any bot, from the built-in openings, and reports the score and each side's time."""
    # Many engines ignore the clock, so nobody is forfeited. Late moves are counted afterwards.
    limits = {"move_time": move_time, "bank": bank, "grace": LONG_GRACE}
    with LocalPool(len(usable_cores())) as pool:
        champion = f"champion:level={level}"
        records = play(pool, champion, bot, games, keep_alive=keep_alive, **limits).records
    (other,) = set(records[0].players.values()) - {"champion"}
    for entry in ("champion", other):
        seats = [(r, color) for r in records for color in r.players if r.players[color] == entry]
        points = [record.points[color] for record, color in seats]
        usage = [record.usage[color] for record, color in seats]
        times = [move.ms for move in moves_of(entry, records)] or [0]
        print(
            f"{entry}: {sum(points):g} of {games}, or {mean(points):.1%} and "
            f"{elo_of(mean(points)):+.0f} Elo, with {points.count(1)} wins and "
            f"{sum(record.fault == color for record, color in seats)} forfeits\n"
            f"  {sum(times) / 1000 / games:.2f} s a game; the longest move {max(times):.0f} ms; "
            f"{sum(late_moves(entry, record, move_time, bank) for record in records)} of "
            f"{len(times)} moves over the clock\n"
            f"  at most {max(u['start_ms'] for u in usage):.0f} ms to start, "
            f"and {max(u['memory_mb'] for u in usage):.0f} MB"
        )


def level_game(engines: list, levels: list[int], opening: str) -> float:
    """Black's points. Level 10 gets a tenth of its usual second."""
    history = History(REVERSI, REVERSI.split(opening))
    while not history.is_over:
        position, seat = history.position, history.position.to_move - 1
        own, other = position.discs(seat + 1), position.discs(2 - seat)
        budget = Budget(clock(0.1), 0, position.count(0))
        found = choose(engines[seat], own, other, levels[seat], budget)
        history.push(REVERSI.move_text(divmod(found.square, 8)))
    return {"black": 1, None: 0.5, "white": 0}[REVERSI.outcome(history.position).winner]


def levels() -> None:
    """Plays each level against the one below."""
    engines = load_engine(), load_engine()  # or the weaker would read the other's table
    book = [line for line in REVERSI.book.read_text().splitlines() if not line.startswith("#")]
    for level in range(2, 11):
        random.seed(level)
        for engine in engines:
            engine.forget()
        points = sum(
            level_game(engines, [level, level - 1], opening)
            + (1 - level_game(engines[::-1], [level - 1, level], opening))
            for opening in book[: LEVEL_GAMES // 2]
        )
        gain = elo_of(points / LEVEL_GAMES)
        print(f"Level {level}: {points} of {LEVEL_GAMES}, {gain:+.0f} Elo", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts, flags = parser.add_subparsers(required=True), {}
    for part in (against, endgame, midgame, levels):
        flags[part] = parts.add_parser(part.__name__, help=part.__doc__, description=part.__doc__)
        flags[part].set_defaults(part=part)
    add = flags[against].add_argument
    add("bot", help="a bot's folder or file, or a built-in; options follow a colon")
    add("--level", type=int, default=10, help="the champion's")
    add("--games", type=int, default=100)
    add("--move-time", type=float, default=0.2)
    add("--bank", type=float, default=0)
    add("--keep-alive", action="store_true")
    add = flags[endgame].add_argument
    columns = "id, board, side to move, empty squares, margin and best moves"
    add("file", type=Path, help=f"a header, then rows of {columns}, with tabs between")
    add("--older", type=Path, help="the folder of another version, to time beside this one")
    options = vars(parser.parse_args(sized(None, ["levels"])))
    try:
        options.pop("part")(**options)
    except (InputError, OSError) as error:
        sys.exit(str(error))


main()
