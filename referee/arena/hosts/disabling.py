"""Makes this machine act as a lesser one."""

import os


def disabled() -> list[str]:
    """REFEREE_DISABLE turns features off, to try how the referee does on a lesser machine."""
    return os.environ.get("REFEREE_DISABLE", "").split(",")


def is_enabled(feature: str) -> bool:
    return feature not in disabled()
