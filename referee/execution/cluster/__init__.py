"""Plays games on the workers of a Dask cluster.

Dask finds the workers and carries the calls. Games are no Dask tasks: its scheduler would move
them between machines, could not stop one, and would have to remember each.
"""
