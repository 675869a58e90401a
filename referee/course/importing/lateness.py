"""Reads --deadline, and holds submissions to it as far as their source allows."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from referee.course.importing.submission import ImportStatus, SourceKind, Submission
from referee.errors import InputError
from referee.text import counted, one_line

_WRITTEN = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[ T]+(\d\d?):(\d\d)(?::(\d\d))?)?"
    r" *(?:(Z|[+-]\d\d(?::?\d\d)?)|(UTC|[A-Za-z]+/[\w/-]+))?"
)
_WITHOUT_TIMES = {
    SourceKind.MOODLE: "Moodle's zip does not say when a file was handed in, so --deadline was not "
    "applied. Look for late submissions in Moodle's grading table.",
    SourceKind.FOLDER: "A file's time changes when it is copied or cloned, so --deadline was not "
    "applied to this folder.",
    SourceKind.CANVAS: "Canvas's zip has no times. Late means marked LATE by Canvas, against the "
    "due date set there, whatever time --deadline gives.",
}


def parse_deadline(text: str) -> datetime:
    """The last moment that is on time: the end of the day, minute or second that is written."""
    try:
        if not (found := _WRITTEN.fullmatch(text.strip())):
            raise ValueError
        day, hour, minute, second, offset, zone = found.groups()
        clock = f"{int(hour or 23):02}:{minute or 59}:{second or 59}.999999"
        time = datetime.fromisoformat(f"{day}T{clock}{offset or ''}")
        if zone:
            return time.replace(tzinfo=ZoneInfo(zone))
        return time if offset else time.astimezone()
    except (ValueError, KeyError, OverflowError, OSError):
        raise InputError(
            f"--deadline {one_line(text, 60)!r} is not understood. Write it like 2026-11-30, "
            '"2026-11-30 17:00", "2026-11-30 17:00+02:00" or "2026-11-30 17:00 Europe/Tallinn".'
        ) from None


def deadline_notes(
    deadline: datetime | None, kind: SourceKind, submissions: list[Submission]
) -> list[str]:
    if not deadline:
        return []
    applied = f"On time means up to {deadline:%Y-%m-%d %H:%M:%S} at UTC{deadline:%z}."
    if unstamped := sum(each.by_own_clock for each in submissions):
        applied += (
            f" For {counted(unstamped, 'message')} with no server's stamp, the time is the Date "
            "that the sender set."
        )
    return [_WITHOUT_TIMES.get(kind, applied)]


def hold_to(deadline: datetime | None, submission: Submission, kind: SourceKind) -> None:
    if submission.marked_late and deadline:
        submission.settle(ImportStatus.LATE, "Canvas marked it LATE")
    elif submission.marked_late:
        submission.doubts.append("Canvas marked it LATE. To leave it out, give --deadline")
    elif deadline and submission.time and submission.time > deadline:
        submission.settle(
            ImportStatus.LATE, f"it came {_span(submission.time - deadline)} too late"
        )
    elif deadline and not submission.time and kind not in _WITHOUT_TIMES:
        submission.doubts.append("it has no time that can be read, so it may be late")


def _span(delay: timedelta) -> str:
    minutes = -(-delay // timedelta(minutes=1))
    if minutes >= 48 * 60:
        return f"{delay.days} days"
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"
