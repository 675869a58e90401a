"""A referee for class bot contests. The names in `__all__` are its Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from referee.api.functions import check, compare, grade, open_results, play, run, verify
    from referee.api.turns import make_turn
    from referee.api.values import Checkup, Comparison, Game, Match, Results, Series, Standing
    from referee.errors import InputError, MachineError
    from referee.marking.grading.grades_csv import Grade

__all__ = [
    "Checkup", "Comparison", "Game", "Grade", "InputError", "MachineError", "Match", "Results",
    "Series", "Standing", "check", "compare", "grade", "make_turn", "open_results", "play", "run",
    "verify",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Every bot imports this package, so nothing is loaded until it is asked for."""
    for module in ("errors", "api.turns", "api.values", "api.functions") if name in __all__ else ():
        if found := vars(import_module(f"referee.{module}")).get(name):
            return found
    raise AttributeError(f"module 'referee' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
