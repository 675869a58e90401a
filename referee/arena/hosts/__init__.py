"""Everything that depends on the operating system."""

import os
import sys

from referee.arena.hosts.base import Host
from referee.arena.hosts.portable import PortableHost


def open_host() -> Host:
    return PortableHost()


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))
