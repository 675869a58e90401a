"""A deadline, as people write it."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

_WRITTEN = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[ T]+(\d\d?):(\d\d)(?::(\d\d))?)?"
    r" *(?:(Z|[+-]\d\d(?::?\d\d)?)|(UTC|[A-Za-z]+/[\w/-]+))?"
)


def read_deadline(written: object) -> datetime:
    """The last moment that is on time: the end of the day, minute or second that is written."""
    text = written.isoformat() if isinstance(written, date) else str(written)
    try:
        if not (found := _WRITTEN.fullmatch(text.strip())):
            raise ValueError
        day, hour, minute, second, offset, zone = found.groups()
        clock = f"{int(hour or 23):02}:{minute or 59}:{second or 59}.999999"
        time = datetime.fromisoformat(f"{day}T{clock}{offset or ''}")
        here = time.replace(tzinfo=None).astimezone()  # which also refuses a year out of range
        if zone:
            return time.replace(tzinfo=ZoneInfo(zone))
        return time if offset else here
    except (ValueError, KeyError, OverflowError, OSError):
        raise ValueError(
            'write it like 2026-11-30, "2026-11-30 17:00", "2026-11-30 17:00+02:00" or '
            '"2026-11-30 17:00 Europe/Tallinn"'
        ) from None
