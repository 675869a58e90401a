"""The model answer for any game: iterative deepening over an alpha-beta search.

Options:
    depth=N          stop at depth N, in place of searching until the time is up
    search=minimax   turn pruning off, to see how much it saves
"""

import hidden
from evaluation import as_lead
from search import DEEPEST, Search


def find_best_move(turn):
    if unknown := set(turn.options) - {"depth", "search"}:
        raise ValueError(f"the options are depth and search, not {unknown.pop()}")
    method = turn.options.get("search", "alphabeta")
    if method not in ("alphabeta", "minimax"):
        raise ValueError(f"search must be alphabeta or minimax, not {method!r}")
    deepest = turn.options.get("depth", DEEPEST)
    if not isinstance(deepest, int) or deepest < 1:
        raise ValueError(f"depth must be a whole number from 1, not {deepest!r}")
    deepest, pruning = min(deepest, DEEPEST), method == "alphabeta"

    # When time runs out, the search is interrupted and the last move yielded is played.
    if turn.game.is_hidden:
        yield from hidden.better_moves(turn, deepest, pruning)
        return
    search = Search(turn.game, turn.state, pruning)
    yield search.moves[0]
    try:
        for depth in range(1, deepest + 1):
            yield from search.better_moves(depth)
            turn.report(depth=depth, score=as_lead(turn.game, search.value), nodes=search.nodes)
            if search.is_exact or len(search.moves) == 1:
                break
    finally:
        turn.report(nodes=search.nodes)  # with those of the unfinished depth
