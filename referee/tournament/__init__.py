"""A tournament: its file, its results folder, and the loop that plays it."""
