"""The gaps that would let a bot cheat for a prize, or act as whoever runs the referee."""

from collections.abc import Collection
from typing import Any

from referee.execution.protections.causes import Cause

HARM = {
    "files": "read or change others' files",
    "environment": "read secrets in other programs' command lines",
    "network": "ask a server for its moves",
    "signals": "kill its rival",
    "sockets": "use your local services",
}
_NOT_RECORDED = Cause("the cause was not recorded", "To find it, run there: referee doctor")


def unguarded_among(gaps: Collection[str]) -> list[str]:
    """With none of these, bots count as confined."""
    return [name for name in HARM if name in gaps]


def unguarded_on(machine: dict[str, Any]) -> dict[str, Cause]:
    """Of a stored run, or of one machine of a cluster. Only Linux could guard them."""
    if not machine.get("system", "").startswith("Linux"):
        return {}
    gaps = machine.get("gaps", {})
    return {
        name: Cause(gaps[name]["cause"], gaps[name]["remedy"]) if name in gaps else _NOT_RECORDED
        for name in HARM
        if not machine["protections"].get(name, True)
    }


def unguarded_in(runs: list[dict[str, Any]]) -> dict[str, list[Cause]]:
    """Over every run, since the games of an earlier one still count."""
    found = [unguarded_on(machine) for run in runs for machine in run.get("machines", [run])]
    causes = {name: [gaps[name] for gaps in found if name in gaps] for name in HARM}
    return {name: causes[name] for name in HARM if causes[name]}
