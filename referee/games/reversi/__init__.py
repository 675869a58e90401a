"""Reversi, as played in Othello tournaments."""
