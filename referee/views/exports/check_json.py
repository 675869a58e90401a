"""The JSON of `referee check`."""

from typing import Any

from referee.course.check import Checkup


def checkup_json(checkup: Checkup) -> dict[str, Any]:
    return {
        "entry": checkup.entry.id,
        "name": checkup.entry.name,
        "status": checkup.status,
        "checks": [{"title": i.title, "status": i.status, "note": i.note} for i in checkup.items()],
        "failures": [
            {"title": attempt.title, "fix": checkup.fix(attempt), "game": attempt.record.to_json()}
            for attempt in checkup.failures
        ],
    }
