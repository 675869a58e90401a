"""Lets the student's search run until time is up, and plays its last choice."""

from functools import cache

from referee.sdk.adapters import best_so_far, find_class

player_of = cache(find_class("go"))


def find_best_move(turn):
    player = player_of(turn.me)
    player.choices.clear()
    return best_so_far(turn, lambda: player.go(turn.board), lambda: player.choices[-1])
