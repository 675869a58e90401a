"""Judges stored evidence again: does it bear out a forfeit for time or for a limit?"""

from referee.arena.clock import LEAST_SHARE, wall_cap_for
from referee.arena.limits import allowances, is_over
from referee.arena.record import Evidence
from referee.arena.spec import Limits

_ROUNDING_MS, _ROUNDING_OF_A_SHARE = 0.002, 0.001
_CORE_TESTS_MS = 3000  # ample for the two that come before a loss at the wall cap


def doubt_about_time(evidence: Evidence, limits: Limits) -> str:
    """A clause, or nothing if the evidence holds."""
    limit, readings = 1000 * (limits.move_time + limits.grace), evidence.readings
    both_caps = 2000 * wall_cap_for(limit / 1000)
    if "core_share" in readings:
        least = LEAST_SHARE - _ROUNDING_OF_A_SHARE
        had_time = sum(share >= least for share in readings["core_share"]) == 2
        return "" if had_time and evidence.wall_ms > both_caps else "its core may have been swamped"
    parts = [*readings.get("cpu_ms", ()), *readings.get("asleep_ms", ())]
    if min(evidence.used_ms, sum(parts) if parts else limit) >= limit - _ROUNDING_MS:
        return ""
    if readings or evidence.wall_ms <= both_caps:
        return f"no move is recorded as over {limit:g} ms"
    # The first release kept no readings, and took a pause for a bot that stalled.
    if evidence.wall_ms > both_caps + _CORE_TESTS_MS:
        return f"only {evidence.used_ms:g} ms were charged, so the machine must have been paused"
    return ""


def doubt_about_limit(evidence: Evidence, limits: Limits) -> str:
    """The first release kept no readings, so there is nothing to doubt in its records."""
    for kind, figures in evidence.readings.items():
        allowed = allowances(limits).get(kind)  # a rival may have failed to start in another way
        if allowed is not None and sum(is_over(kind, figure, allowed) for figure in figures) < 2:
            return f"`{kind}` was not read twice as over {allowed:,}"
    return ""
