"""One bot's marks as the results.json of a Gradescope autograder, which shows it as plain text."""

import json
from pathlib import Path
from typing import Any

from referee.errors import InputError
from referee.files.sheets import plain_number
from referee.files.writing import write_whole
from referee.marking.grading.scoring import Marks
from referee.text import printable
from referee.tournament import Settings
from referee.views.account.faults import about_placeholders, faults_of
from referee.views.account.marks import requirement_marks, rung_marks


def require_a_place(path: Path | None) -> None:
    """Before any game is played."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise InputError(f"--gradescope takes a file in a folder that exists, and not {path}.")


def write_gradescope(
    path: Path, settings: Settings, marks: Marks, requirement_points: float
) -> None:
    worth = [*((mark, requirement_points) for mark in requirement_marks(marks)), *rung_marks(marks)]
    tests: list[dict[str, Any]] = [
        {
            "name": mark.title,
            "score": plain_number(points if mark.is_met else 0),
            "max_score": plain_number(points),
            "status": "passed" if mark.is_met else "failed",
            "output": mark.why,
        }
        for mark, points in worth
    ]
    results = {
        "score": plain_number(sum(test["score"] for test in tests)),
        "output": printable(_faults(settings, marks)) or "It forfeited no game.",
        "output_format": "text",
        "tests": tests,
    }
    write_whole(path, json.dumps(results, indent=1) + "\n")


def _faults(settings: Settings, marks: Marks) -> str:
    parts = []
    for fault in faults_of(settings, marks):
        commands = (f"{way.label}: {way.command}" for way in fault.repeats)
        lines = fault.first.game.record.detail, fault.trace, f"Fix: {fault.fix}", *commands
        parts.append("\n".join(filter(None, lines)))
    return "\n\n".join([*parts, about_placeholders(settings)] if parts else ())
