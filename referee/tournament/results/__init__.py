"""The results folder: where it is, and how what was decided is kept in it."""
