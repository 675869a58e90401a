"""The model answer: iterative deepening over an alpha-beta search, with quiescence.

Options:
    depth=N          stop at depth N, in place of searching until the time is up
    search=minimax   turn pruning off in the main search, to see how much it saves
"""

from search import DEEPEST, Search, is_mate


def read_options(options):
    if unknown := set(options) - {"depth", "search"}:
        raise ValueError(f"the options are depth and search, not {unknown.pop()}")
    method = options.get("search", "alphabeta")
    if method not in ("alphabeta", "minimax"):
        raise ValueError(f"search must be alphabeta or minimax, not {method!r}")
    deepest = options.get("depth", DEEPEST)
    if type(deepest) is not int or deepest < 1:
        raise ValueError(f"depth must be a whole number from 1 up, not {deepest!r}")
    return deepest, method == "alphabeta"


def find_best_move(turn):
    deepest, pruning = read_options(turn.options)
    search = Search(turn.board, pruning)

    # With many captures on the board even depth 1 takes a while, so have an answer ready.
    turn.report(depth=0)
    yield max(turn.legal_moves, key=search.promise)

    try:
        for depth in range(1, deepest + 1):
            move, score = search.best_move(depth)
            turn.report(depth=depth, score=score / 100, nodes=search.nodes)
            # When time runs out, the search above is interrupted and the last move yielded is
            # played. So a half-searched depth never decides anything.
            yield move
            if "depth" not in turn.options and (is_mate(score) or len(turn.legal_moves) == 1):
                return  # more thought would change nothing
    finally:
        turn.report(nodes=search.nodes)  # with those of the unfinished depth
