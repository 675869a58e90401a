"""The rules, on bitboards. A position is two sets of squares: the mover's, and the other's.

A step in any direction is a shift, so one vector instruction steps in four directions at once.
"""

from core.machine import count, inlined
from core.squares import (
    CORNERS,
    DIAGONALS,
    INNER_COLUMNS,
    INNER_ROWS,
    LAST_FLIPS,
    NOT_COLUMN_A,
    NOT_COLUMN_H,
    RAYS,
)
from core.vectors import four, keep_if, lane, load, spread, union

_COLUMN_A = 0x0101010101010101


@inlined
def legal_moves(own: int, other: int) -> int:
    step = four(1, 8, 7, 9)
    # Without the outer columns, a sideways run cannot wrap round to the next row.
    runs = spread(other) & four(INNER_COLUMNS, -1, INNER_COLUMNS, INNER_COLUMNS)
    up = runs & (spread(own) << step)
    down = runs & (spread(own) >> step)
    up |= runs & (up << step)
    down |= runs & (down >> step)
    twos = runs & (runs << step)
    for _ in range(2):  # two discs at a time, to the longest run of six
        up |= twos & (up << (step + step))
        down |= (twos >> step) & (down >> (step + step))
    return union((up << step) | (down >> step)) & ~(own | other)


@inlined
def flips(own: int, other: int, square: int) -> int:
    """On each ray, the other's discs up to the first square that is not theirs, if that is ours."""
    rays = load(RAYS, 8 * square, 4)
    stops = rays & ~spread(other)
    first = stops & (spread(0) - stops)  # the lowest bit
    flipped = keep_if(rays & (first - spread(1)), first & spread(own))

    # No instruction finds the highest bit of each lane, so mark all that lies beyond it.
    rays, step = load(RAYS, 8 * square + 4, 4), four(1, 8, 7, 9)
    stops = rays & ~spread(other)
    beyond = stops >> step
    beyond |= beyond >> step
    beyond |= beyond >> (step << spread(1))
    beyond |= beyond >> (step << spread(2))
    reached = rays & ~beyond
    return union(flipped | keep_if(reached & spread(other), reached & spread(own)))


@inlined
def count_last_flips(own: int, square: int) -> int:
    """For the last empty square. Multiplying gathers a line's squares into the top byte."""
    row, col = square >> 3 & 7, square & 7
    column = (own >> col & _COLUMN_A) * 0x0102040810204080
    total = LAST_FLIPS[col, own >> 8 * row & 255] + LAST_FLIPS[row, column >> 56 & 255]
    for way in range(2):
        total += LAST_FLIPS[col, (own & DIAGONALS[square & 63, way]) * _COLUMN_A >> 56 & 255]
    return total


@inlined
def final_margin(own: int, other: int) -> int:
    """In discs. Empty squares go to the winner."""
    ours, theirs = count(own), count(other)
    return 64 - 2 * theirs if ours > theirs else 2 * ours - 64 if ours < theirs else 0


@inlined
def replies(mine: int, theirs: int) -> int:
    """To the move that we have just made. A corner counts twice."""
    moves = legal_moves(theirs, mine)
    return count(moves) + count(moves & CORNERS)


@inlined
def stable_discs(own: int, other: int) -> int:
    """Some of our discs that can never be flipped.

    A disc is safe along a line if the line is full, or if beside it is the rim or a stable disc.
    """
    step, inner = four(1, 8, 7, 9), INNER_COLUMNS & INNER_ROWS
    up = down = spread(~(own | other))
    may_up = four(NOT_COLUMN_A, -1, NOT_COLUMN_H, NOT_COLUMN_A)
    may_down = four(NOT_COLUMN_H, -1, NOT_COLUMN_A, NOT_COLUMN_H)
    stride = step
    for _ in range(3):  # spread each empty square along its lines
        up |= may_up & (up << stride)
        down |= may_down & (down >> stride)
        may_up &= may_up << stride
        may_down &= may_down >> stride
        stride += stride
    exposed = (up | down) & four(INNER_COLUMNS, INNER_ROWS, inner, inner)
    stable, before = own & ~union(exposed), 0
    while stable != before:  # without vectors, since each turn waits for the last
        before, stable = stable, own
        for way, shift in enumerate((1, 8, 7, 9)):
            stable &= ~lane(exposed, way) | before << shift | before >> shift
    return stable


@inlined
def touching(squares: int) -> int:
    """The squares next to any of these."""
    beside = (squares << 1 & NOT_COLUMN_A) | (squares >> 1 & NOT_COLUMN_H)
    wide = squares | beside
    return beside | wide << 8 | (wide >> 8 & (1 << 56) - 1)
