"""Everything that depends on the operating system."""

import os
import sys

from referee.arena.hosts.base import Host
from referee.arena.hosts.environment import is_enabled
from referee.arena.hosts.portable import PortableHost


def open_host() -> Host:
    if sys.platform == "linux" and is_enabled("linux") and _has_pidfd():
        from referee.arena.hosts.linux.host import LinuxHost

        return LinuxHost()
    return PortableHost()


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))


def _has_pidfd() -> bool:
    try:
        os.close(os.pidfd_open(os.getpid()))
    except (AttributeError, OSError):
        return False
    return True
