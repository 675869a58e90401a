"""How good a position is: corners, mobility and edges, or the result if the game is over.

Sets of squares are bit masks, like `position.discs(player)`. `a & b` is the squares in both, and
`bit_count()` counts them, which is far quicker than a loop over the board.
"""

WIN = 10_000  # more than any unfinished position can be worth

CORNER = 80
BESIDE_EMPTY_CORNER = -15  # these squares let the opponent into the corner
DIAGONAL_TO_EMPTY_CORNER = -40
ANCHORED_EDGE = 12  # in an unbroken line from our corner, so never flipped
EDGE = 2
MOBILITY = 8


def mask(squares):
    return sum(1 << (8 * row + col) for row, col in squares)


def corner_region(row, col):
    """A corner, the two squares beside it, the one diagonal to it, and its two edges."""
    down, right = (1 if row == 0 else -1), (1 if col == 0 else -1)
    along_row = [mask([(row, col + right * step)]) for step in range(1, 7)]
    along_col = [mask([(row + down * step, col)]) for step in range(1, 7)]
    diagonal = mask([(row + down, col + right)])
    return mask([(row, col)]), along_row[0] | along_col[0], diagonal, (along_row, along_col)


SQUARES = [(row, col) for row in range(8) for col in range(8)]
EDGES = mask((row, col) for row, col in SQUARES if row in (0, 7) or col in (0, 7))
CORNER_REGIONS = [corner_region(row, col) for row in (0, 7) for col in (0, 7)]

# For move ordering only: one quarter of the board, mirrored to the other three.
QUARTER = [
    [9, 2, 7, 6],
    [2, 0, 3, 4],
    [7, 3, 6, 5],
    [6, 4, 5, 5],
]
SQUARE_PROMISE = {(row, col): QUARTER[min(row, 7 - row)][min(col, 7 - col)] for row, col in SQUARES}


def evaluate(position, me):
    """Positive if the position favours `me`."""
    opponent = 3 - me
    if position.is_over:
        return final_value(position.count(me), position.count(opponent))
    mine, theirs = position.discs(me), position.discs(opponent)
    mobility = position.mobility(me) - position.mobility(opponent)
    return MOBILITY * mobility + territory(mine, theirs) - territory(theirs, mine)


def final_value(mine, theirs):
    """Any win beats any guess, and a bigger win is better. Empty squares go to the winner."""
    if mine > theirs:
        return WIN + 64 - 2 * theirs
    if mine < theirs:
        return -WIN - 64 + 2 * mine
    return 0


def territory(own, other):
    """What one player's corners and edges are worth."""
    value = EDGE * (own & EDGES).bit_count()
    for corner, beside, diagonal, edges in CORNER_REGIONS:
        if own & corner:
            value += CORNER
            for edge in edges:
                for square in edge:
                    if not own & square:
                        break
                    value += ANCHORED_EDGE
        elif not other & corner:
            value += BESIDE_EMPTY_CORNER * (own & beside).bit_count()
            value += DIAGONAL_TO_EMPTY_CORNER * (own & diagonal).bit_count()
    return value
