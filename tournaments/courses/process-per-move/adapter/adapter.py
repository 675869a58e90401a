"""Starts the student's program for each move, and plays the last move that it wrote in time."""

from pathlib import Path

from referee.sdk.adapters import last_line, run_for_move


def last_move():
    row, col = map(int, last_line("actions").split())
    return row, col


def find_best_move(turn):
    rows = (" ".join(map(str, row)) for row in turn.board)
    Path("state").write_text("\n".join([str(turn.me), *rows]))
    Path("actions").write_text("")
    return run_for_move(turn, ["./player", "state", "actions"], last_move)
