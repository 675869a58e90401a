"""Runs inside a bot's process, and turns its `find_best_move` into a protocol speaker."""
