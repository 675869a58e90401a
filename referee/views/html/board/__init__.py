"""The one drawing of a scene, for every page. Its styles are in `templates/board`."""

from referee.views.html.board.markup import MOST_SEEDS, board, illegal_place, parts_of, token

__all__ = ["MOST_SEEDS", "board", "illegal_place", "parts_of", "token"]
