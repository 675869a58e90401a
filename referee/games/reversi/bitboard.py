"""Move generation on 64-bit masks. Bit 8 * row + col is a square, so bit 0 is a1."""

FULL = (1 << 64) - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E


def _rays(square: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """Each line from the square that is long enough for a capture: its first bit and the rest."""
    row, col = divmod(square, 8)
    rays = []
    for down, right in ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)):
        steps = ((row + down * n, col + right * n) for n in range(1, 8))
        bits = [1 << (8 * r + c) for r, c in steps if 0 <= r < 8 and 0 <= c < 8]
        if len(bits) >= 2:
            rays.append((bits[0], tuple(bits[1:])))
    return tuple(rays)


_RAYS = [_rays(square) for square in range(64)]


def legal_mask(own: int, other: int) -> int:
    """The empty squares from which `own` would capture."""
    # Without the outer columns, a sideways run cannot wrap round to the next row.
    inner = other & _INNER_COLUMNS
    moves = 0
    for shift, capturable in ((1, inner), (7, inner), (8, other), (9, inner)):
        run = (own << shift) & capturable
        while run:
            run <<= shift
            moves |= run
            run &= capturable
        run = (own >> shift) & capturable
        while run:
            run >>= shift
            moves |= run
            run &= capturable
    return moves & (FULL ^ (own | other))


def flip_mask(own: int, other: int, square: int) -> int:
    """The discs that `own` turns over by playing on an empty square."""
    flips = 0
    for run, rest in _RAYS[square]:
        if run & other:
            for bit in rest:
                if bit & other:
                    run |= bit
                else:
                    if bit & own:
                        flips |= run
                    break
    return flips


def squares(mask: int) -> list[int]:
    """The set bits, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found
