"""The name by which every release greets a cluster's worker, so that two can tell they differ."""

from referee.execution.cluster.agent import greet

__all__ = ["greet"]
