"""`reference` and `mcts` against `random` in each game, and `mcts` beside OpenSpiel's for speed.

scripts/bench opponents [SECONDS [GAME ...]]: at one second a move, it takes two hours of one core.
"""

import runpy
import sys
from importlib.util import find_spec
from statistics import median
from time import process_time

from benchmarks.common import conclude, play, sized
from referee.execution.pool import LocalPool
from referee.games import find_game
from referee.places import BUILT_IN_BOTS

if has_open_spiel := find_spec("pyspiel"):
    import pyspiel
    from open_spiel.python.algorithms import mcts as their_mcts

SECONDS = float(sys.argv[1]) if sys.argv[1:] else 1.0
SHIPPED = ["kalah", "connect-four", "hex", "checkers", "isolation"]
OWN_REFERENCE = ["reversi", "chess"]
GAMES = sys.argv[2:] or sized(SHIPPED + OWN_REFERENCE, ["connect-four"])
BOTS = sized(["reference", "mcts"], ["reference:depth=2", "mcts:playouts=20"])
EACH, PLAYOUTS, ROUNDS = sized((20, 5000, 9), (2, 50, 1))
Search = runpy.run_path(str(BUILT_IN_BOTS / "any" / "mcts" / "bot.py"))["Search"]


def ours() -> None:
    game = find_game("connect-four")
    search = Search(game, start := game.initial(), exploration=1)
    for _ in range(PLAYOUTS):
        search.one_round(start)


def theirs_in_python() -> None:
    game, evaluator = pyspiel.load_game("connect_four"), their_mcts.RandomRolloutEvaluator(1)
    their_mcts.MCTSBot(game, 1, PLAYOUTS, evaluator, solve=False).step(game.new_initial_state())


def theirs_in_cpp() -> None:
    game, evaluator = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(1, 0)
    pyspiel.MCTSBot(game, evaluator, 1, PLAYOUTS, 1000, False, 0, False).step(
        game.new_initial_state()
    )


def rate(search) -> float:
    started = process_time()
    search()
    return PLAYOUTS / max(process_time() - started, 1e-6)


def is_fast_enough() -> bool:
    if not has_open_spiel:
        print("OpenSpiel is not installed, so speed is not compared.")
        return True
    rounds = [[*map(rate, (ours, theirs_in_python, theirs_in_cpp))] for _ in range(ROUNDS)]
    print(f"Connect Four, playouts a second: mcts {median(r[0] for r in rounds):,.0f}")
    ratios = {side: [r[0] / r[side] for r in rounds] for side in (1, 2)}
    for side, name in (1, "Python"), (2, "C++"):
        print(
            f"  OpenSpiel in {name}: {median(r[side] for r in rounds):,.0f}. Ours is "
            f"{median(ratios[side]):.2f} times that ({min(ratios[side]):.2f} to "
            f"{max(ratios[side]):.2f})"
        )
    return median(ratios[1]) >= 1


def is_strong_enough(pool: LocalPool, bot: str, game: str) -> bool:
    name = bot.partition(":")[0]
    records = play(pool, bot, "random", EACH, game=game, move_time=SECONDS).records
    finished = [record for record in records if not record.fault]
    winners = [record.players.get(record.winner) for record in finished]
    wins, draws = winners.count(name), winners.count(None)
    share = (wins + draws / 2) / len(records)
    print(
        f"{game:13}{name:10}{share:6.1%}: won {wins} of {len(records)}, drew {draws}, "
        f"and {len(records) - len(finished)} ended in a fault",
        flush=True,
    )
    return share >= 0.95


met = [is_fast_enough()]
print(f"Against random, at {SECONDS:g} s a move:", flush=True)
with LocalPool(1) as one_core:
    for each in GAMES:
        bots = BOTS[1:] if each in OWN_REFERENCE else BOTS
        met += [is_strong_enough(one_core, bot, each) for bot in bots]
conclude(not all(met) and "A target was missed.")
