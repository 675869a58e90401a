"""A tournament: its file, its entries, its results folder, and the loop that plays it."""
