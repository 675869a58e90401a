"""A bot may signal its own process group, and nothing else."""

import errno
import os

from referee.arena.hosts.linux.broker.calls import GO_ON, Call, Reply

SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")


def allow_signal(group: int, call: Call) -> Reply:
    """Each of those has its target in the first register, which no other thread can change."""
    target = call.integer(0)
    if target < 0:
        # "No such group" is also what the kernel says of a child whose setsid did nothing.
        return GO_ON if target == -group else Reply(errno.ESRCH)
    return GO_ON if target == 0 or os.getpgid(target) == group else Reply(errno.EPERM)
