"""The top rung: a compiled search over a small neural network that it trained by playing itself.

Options:
    level=1 to 10   how well it plays; 10 is the default, and uses all of its time

To follow it, read thinking.py, and then core/search.py.
"""

from math import inf
from time import monotonic

from engine import Engine
from levels import choose
from timing import Budget

TIME_WITHOUT_A_CLOCK = 3

engine = Engine()


def find_best_move(turn):
    if unknown := set(turn.options) - {"level"}:
        raise ValueError(f"the only option is level, not {unknown.pop()}")
    own, other = turn.position.discs(turn.me), turn.position.discs(turn.opponent)
    nodes = engine.nodes
    found = choose(engine, own, other, turn.options.get("level", 10), _budget(turn))
    turn.report(depth=found.depth, score=found.discs, nodes=engine.nodes - nodes)
    return divmod(found.square, 8)


def _budget(turn):
    empties = turn.position.count(0)
    if turn.time_left() < inf:
        has_a_choice = len(turn.legal_moves) > 1
        return Budget(turn.time_left, turn.bank_left() if has_a_choice else 0, empties)
    deadline = monotonic() + TIME_WITHOUT_A_CLOCK
    return Budget(lambda: deadline - monotonic(), 0, empties)
