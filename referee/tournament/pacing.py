"""How fast a run is shown. The live screen changes it, and the runner obeys. No clock changes."""

from dataclasses import dataclass

_PACES = (0, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)


@dataclass
class Pacing:
    pace: float = 0  # the least time for which each position is shown
    is_paused: bool = False

    def step(self, way: int) -> None:
        """To the next longer pace, or with -1 the next shorter."""
        further = (pace for pace in _PACES[::way] if way * (pace - self.pace) > 0)
        self.pace = next(further, self.pace)
