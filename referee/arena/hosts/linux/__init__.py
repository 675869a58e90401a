"""Bots on Linux: one core for a game, the fair clock, and the sandbox."""
