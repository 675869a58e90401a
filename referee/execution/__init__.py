"""Plays GameSpecs in worker processes, here or on a cluster. It knows no store."""
