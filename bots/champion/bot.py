"""The top rung: a compiled search over a pattern evaluation that it learnt by playing itself.

Options:
    level=1 to 10   how well it plays; 10 is the default, and uses all of its time

To follow it, read thinking.py, and then core/search.py.
"""

from math import inf
from time import monotonic

from engine import Engine
from levels import choose

TIME_TO_STOP = 0.012  # for the search to notice, and for the move to be sent
TIME_WITHOUT_A_CLOCK = 3

engine = Engine()


def find_best_move(turn):
    if unknown := set(turn.options) - {"level"}:
        raise ValueError(f"the only option is level, not {unknown.pop()}")
    own, other = turn.position.discs(turn.me), turn.position.discs(turn.opponent)
    nodes = engine.nodes
    found = choose(engine, own, other, turn.options.get("level", 10), _clock(turn))
    turn.report(depth=found.depth, score=found.discs, nodes=engine.nodes - nodes)
    return divmod(found.square, 8)


def _clock(turn):
    if turn.time_left() < inf:
        return lambda: turn.time_left() + turn.bank_share - TIME_TO_STOP
    deadline = monotonic() + TIME_WITHOUT_A_CLOCK
    return lambda: deadline - monotonic()
