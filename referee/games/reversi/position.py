"""The Reversi position that bots search with, and that the referee judges by."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from referee.games.reversi.bitboard import flip_mask, legal_mask, squares

EMPTY, BLACK, WHITE = 0, 1, 2

Move = tuple[int, int]

COORDINATES: list[Move] = [divmod(square, 8) for square in range(64)]
NAMES = [f"{'abcdefgh'[col]}{row + 1}" for row, col in COORDINATES]
_SQUARES: dict[object, int] = {
    key: square
    for square, name in enumerate(NAMES)
    for key in (COORDINATES[square], name, name.upper())
}
_IS_BLACK, _IS_WHITE = (bytes.maketrans(b"\0\1\2", digits) for digits in (b"010", b"001"))


@cache
def _row(black: int, white: int) -> tuple[int, ...]:
    return tuple((black >> col & 1) + 2 * (white >> col & 1) for col in range(8))


class Position:
    """Immutable and hashable. `to_move` has a legal move unless the game is over."""

    __slots__ = ("_legal", "_other", "_own", "_to_move")

    def __init__(self, own: int, other: int, to_move: int) -> None:
        """From the masks of the player to move and of the other. Makes a forced pass."""
        legal = legal_mask(own, other)
        if not legal and (legal := legal_mask(other, own)):
            own, other, to_move = other, own, 3 - to_move
        self._own = own
        self._other = other
        self._to_move = to_move
        self._legal = legal

    @classmethod
    def initial(cls) -> "Position":
        return cls(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, BLACK)

    @classmethod
    def from_board(cls, board: Sequence[Sequence[int]], to_move: int) -> "Position":
        from_h8 = bytes(list(chain.from_iterable(board)))[::-1]
        black, white = int(from_h8.translate(_IS_BLACK), 2), int(from_h8.translate(_IS_WHITE), 2)
        return cls(black, white, BLACK) if to_move == BLACK else cls(white, black, WHITE)

    @property
    def board(self) -> list[list[int]]:
        """A new 8x8 list at each use, so changing it does not change the position."""
        black = self.discs(BLACK).to_bytes(8, "little")
        white = self.discs(WHITE).to_bytes(8, "little")
        return list(map(list, map(_row, black, white)))

    @property
    def to_move(self) -> int:
        return self._to_move

    @property
    def legal_moves(self) -> list[Move]:
        return [COORDINATES[square] for square in squares(self._legal)]

    @property
    def legal_names(self) -> list[str]:
        """The same moves, like "d3"."""
        return [NAMES[square] for square in squares(self._legal)]

    @property
    def is_over(self) -> bool:
        return not self._legal

    def play(self, move: Move | Sequence[int] | str) -> "Position":
        """The position after the move. If the opponent must pass, `to_move` stays the same."""
        square = _SQUARES.get(move if isinstance(move, (tuple, str)) else tuple(move), 64)
        if not self._legal >> square & 1:
            raise ValueError(f"{move!r} is not legal here; the legal moves are {self.legal_moves}")
        flips = flip_mask(self._own, self._other, square)
        return Position(self._other ^ flips, self._own | flips | 1 << square, 3 - self._to_move)

    def count(self, player: int) -> int:
        """How many discs the player has; with 0, how many squares are empty."""
        return self.discs(player).bit_count()

    def discs(self, player: int) -> int:
        """The player's discs as a mask of bits 8 * row + col; with 0, the empty squares."""
        if player == self._to_move:
            return self._own
        if player == 3 - self._to_move:
            return self._other
        if player == EMPTY:
            return (self._own | self._other) ^ (2**64 - 1)
        raise _no_such_player(player)

    def mobility(self, player: int) -> int:
        """How many moves the player would have on this board."""
        if player == self._to_move:
            return self._legal.bit_count()
        if player != 3 - self._to_move:
            raise _no_such_player(player)
        return legal_mask(self._other, self._own).bit_count()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        mine = (self._own, self._other, self._to_move)
        return mine == (other._own, other._other, other._to_move)

    def __hash__(self) -> int:
        return hash((self._own, self._other, self._to_move))

    def __repr__(self) -> str:
        return f"Position({self._own:#x}, {self._other:#x}, {self._to_move})"

    def __str__(self) -> str:
        rows = (" ".join(".XO"[disc] for disc in row) for row in self.board)
        return "\n".join(["  a b c d e f g h", *(f"{n} {row}" for n, row in enumerate(rows, 1))])


def _no_such_player(player: object) -> ValueError:
    return ValueError(
        f"{player!r} is no player. Black is 1 and White is 2, so the other player is 3 - me."
    )
