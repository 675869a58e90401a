"""The rules. board[row][col] is 0 for empty, and the players are 1 and 2."""

WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def flips(board, row, col, player):
    found = []
    for down, right in WAYS if board[row][col] == 0 else []:
        line, r, c = [], row + down, col + right
        while 0 <= r < 8 and 0 <= c < 8 and board[r][c] == 3 - player:
            line.append((r, c))
            r, c = r + down, c + right
        if 0 <= r < 8 and 0 <= c < 8 and board[r][c] == player:
            found += line
    return found


def legal_moves(board, player):
    return [(row, col) for row in range(8) for col in range(8) if flips(board, row, col, player)]


def after(board, move, player):
    board = [list(row) for row in board]
    for row, col in [*flips(board, *move, player), move]:
        board[row][col] = player
    return board
