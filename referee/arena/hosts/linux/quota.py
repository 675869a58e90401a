"""The CPU quota of this process's control group, such as `docker run --cpus 2` sets."""

import math
from contextlib import suppress
from pathlib import Path, PurePosixPath

_FILES_OF_VERSION_1, _FILES_OF_VERSION_2 = ("cpu.cfs_quota_us", "cpu.cfs_period_us"), ("cpu.max",)


def cpu_quota(
    membership: Path = Path("/proc/self/cgroup"), groups: Path = Path("/sys/fs/cgroup")
) -> float:
    """In cores: the least of its own group's and of those above it."""
    least = math.inf
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, path = line.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        names = _FILES_OF_VERSION_1 if controllers else _FILES_OF_VERSION_2
        own = PurePosixPath(path.lstrip("/"))
        for group in (own, *own.parents):  # in a container, only the top one may be there
            with suppress(OSError):
                folder = groups / controllers / group
                quota, period = " ".join((folder / name).read_text() for name in names).split()
                if quota.isdigit():
                    least = min(least, int(quota) / int(period))
    return least
