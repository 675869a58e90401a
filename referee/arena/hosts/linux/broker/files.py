"""Landlock keeps a bot out of /proc and /dev/shm. This lends it the parts that are its own."""

import errno
import os
import re
from contextlib import suppress

from referee.arena.hosts.linux.broker.calls import DONE, GO_ON, Call, Reply, refusal
from referee.arena.hosts.linux.proc import read_proc

_AT_FDCWD = -100
_LONGEST_PATH = 300  # of those that matter here
_SHARED_MEMORY = re.compile(rb"/dev/shm/+([^/]+)")
_SHARING_FLAGS = os.O_ACCMODE | os.O_CREAT | os.O_EXCL | os.O_TRUNC | os.O_APPEND
_OF_THE_MACHINE = re.compile(
    rb"/proc/(cgroups|cpuinfo|filesystems|loadavg|meminfo|stat|swaps|uptime|version|vmstat)"
)
# Not those that would tell more because it is the referee, perhaps as root, that opens them.
_OF_A_PROCESS = re.compile(
    rb"/proc/(self|thread-self|[0-9]{1,9})((?:/task/[0-9]+)?/"
    rb"(?:auxv|cgroup|children|cmdline|comm|coredump_filter|cpuset|environ|fdinfo/[0-9]+|io|limits"
    rb"|maps|mountinfo|mounts|numa_maps|oom_score|oom_score_adj|sched|schedstat|smaps|smaps_rollup"
    rb"|stat|statm|status|wchan))"
)


class Files:
    """Any other path goes on to Landlock, so changing one after we have read it gains nothing."""

    def __init__(self, group: int, scratch: str, lends_shared_memory: bool) -> None:
        self._group = group
        # At the top of the scratch folder, which the bot cannot swap for a link.
        self._prefix = os.fsencode(scratch) + b"/.shm-" if lends_shared_memory else None

    def open(self, call: Call) -> Reply:
        return self._open(call, _path(call, 0), call.integer(1))

    def openat(self, call: Call) -> Reply:
        return self._open(call, _path(call, 1, call.integer(0)), call.integer(2))

    def link(self, call: Call) -> Reply:
        return self._link(_path(call, 0), _path(call, 1))

    def linkat(self, call: Call) -> Reply:
        return self._link(_path(call, 1), _path(call, 3))

    def unlink(self, call: Call) -> Reply:
        return self._unlink(_path(call, 0))

    def unlinkat(self, call: Call) -> Reply:
        return self._unlink(_path(call, 1))

    def _open(self, call: Call, path: bytes, flags: int) -> Reply:
        if own := self._shared(path):
            # It may have put a link or a named pipe there.
            wary = flags & _SHARING_FLAGS | os.O_NOFOLLOW | os.O_NONBLOCK
            return Reply(descriptor=os.open(own, wary, 0o600), flags=flags)
        if path.startswith(b"/proc/") and not flags & (os.O_ACCMODE | os.O_TRUNC):
            path = b"/proc/self/mounts" if path == b"/proc/mounts" else os.path.normpath(path)
            if found := _OF_A_PROCESS.fullmatch(path):
                path = self._own_folder(call.thread, found[1]) + found[2]
            if found or _OF_THE_MACHINE.fullmatch(path):
                return Reply(descriptor=os.open(path, os.O_RDONLY), flags=flags)
        return GO_ON

    def _own_folder(self, thread: int, name: bytes) -> bytes:
        if name.isdigit():
            with suppress(ProcessLookupError):
                if int(name) and os.getpgid(int(name)) == self._group:
                    return b"/proc/" + name
            raise refusal(errno.ENOENT)  # as under hidepid, which ps and psutil expect
        status = read_proc(f"/proc/{thread}/status")
        process = status.partition(b"\nTgid:\t")[2].partition(b"\n")[0]
        task = b"/task/%d" % thread if name == b"thread-self" else b""
        return b"/proc/%b%b" % (process or b"0", task)

    def _link(self, old: bytes, new: bytes) -> Reply:
        if not ((source := self._shared(old)) and (target := self._shared(new))):
            return GO_ON
        os.link(source, target, follow_symlinks=False)
        return DONE

    def _unlink(self, path: bytes) -> Reply:
        if not (own := self._shared(path)):
            return GO_ON
        os.unlink(own)
        return DONE

    def _shared(self, path: bytes) -> bytes:
        found = self._prefix and _SHARED_MEMORY.fullmatch(path)
        return self._prefix + found[1] if self._prefix and found else b""


def _path(call: Call, index: int, folder: int = _AT_FDCWD) -> bytes:
    """Empty if it cannot be read. The kernel then says why."""
    try:
        path, is_whole, _ = call.memory(index, _LONGEST_PATH).partition(b"\0")
        if folder != _AT_FDCWD and not path.startswith(b"/"):  # as ps opens a process's files
            path = os.readlink(b"/proc/%d/fd/%d" % (call.thread, folder)) + b"/" + path
    except OSError:
        return b""
    return path if is_whole else b""
