"""The JSON of `referee check`."""

from typing import Any

from referee.practice.checking.checkup import Checkup


def checkup_json(checkup: Checkup) -> dict[str, Any]:
    return {
        "entry": checkup.entry.id,
        "name": checkup.entry.name,
        "status": checkup.status,
        "checks": [{"title": i.title, "status": i.status, "note": i.note} for i in checkup.items()],
        "marks": checkup.marks and checkup.marks.requirements,
        "failures": [
            {
                "title": attempt.title,
                "fix": f"{attempt.whereabouts} {checkup.fix(attempt)}".strip(),
                "game": attempt.record.to_json(),
            }
            for attempt in checkup.failures
        ],
    }
