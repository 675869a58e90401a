"""What pieces look like in characters: a `glyph` at the smallest size, and then sprites.

In a sprite, a space is clear. "▂" stands for its reverse, a block that hangs from the top.
"""

from referee.games.scene import CROWN, DISC, Piece
from referee.text import one_line
from referee.views.terminal.pieces.chessmen import LETTERS

# The solid pawn is also an emoji, which some terminals draw wide.
_GLYPHS = {**LETTERS, "pawn": "♙", DISC: "●", CROWN: "♛"}


def glyph(kind: str) -> str:
    return _GLYPHS[kind]


def caption(piece: Piece) -> str:
    """What is written on it."""
    text = one_line(piece.text) if piece.text and not piece.face_down else ""
    if piece.count is None:
        return text
    return f"{text}\N{MULTIPLICATION SIGN}{piece.count}" if text else str(piece.count)
