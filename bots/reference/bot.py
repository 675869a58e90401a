"""The model answer: iterative deepening over an alpha-beta search.

Options:
    depth=N          stop at depth N, in place of searching until the time is up
    search=minimax   turn pruning off, to see how much it saves
"""

from search import Search

EMPTY = 0


def find_best_move(turn):
    if unknown := set(turn.options) - {"depth", "search"}:
        raise ValueError(f"the options are depth and search, not {unknown.pop()}")
    method = turn.options.get("search", "alphabeta")
    if method not in ("alphabeta", "minimax"):
        raise ValueError(f"search must be alphabeta or minimax, not {method!r}")
    search = Search(turn.me, pruning=method == "alphabeta")

    # Every move fills a square, so a search this deep sees the end of every line: it is exact.
    to_the_end = turn.position.count(EMPTY)
    deepest = min(turn.options.get("depth", to_the_end), to_the_end)

    try:
        for depth in range(1, deepest + 1):
            move, score = search.best_move(turn.position, depth)
            turn.report(depth=depth, score=score, nodes=search.nodes)
            # When time runs out, the search above is interrupted and the last move yielded is
            # played. So a half-searched depth never decides anything.
            yield move
    finally:
        turn.report(nodes=search.nodes)  # with those of the unfinished depth
