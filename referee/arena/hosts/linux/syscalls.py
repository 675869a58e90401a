"""The seccomp filter: the system calls that a bot may not make, or only through the broker."""

import errno
import fcntl
import os
import socket
import struct
import tempfile
from collections.abc import Callable, Iterator

import pyseccomp as seccomp

from referee.arena.hosts.linux.broker.signals import SIGNALLING
from referee.arena.hosts.linux.kernel import CLONE_NEWUSER, NEW_LISTENER, PR_SET_PDEATHSIG

# These report success and do nothing, because runtimes make them and abort if they fail.
_IGNORED = (
    # Leaving the process group, which is what gets frozen and ended.
    "setsid setpgid",
    # Leaving the core, or changing anyone's share of it.
    "sched_setaffinity sched_setscheduler sched_setparam sched_setattr setpriority ioprio_set",
    # Changing the mode, owner or times of a file that is not the bot's.
    "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat",
    "sync syncfs",
)
_ABSENT = (
    # Their flags are behind a pointer, so they cannot be checked. Callers then use the older call.
    "clone3 openat2",
    # A timer could send SIGCONT to a frozen bot, and io_uring works around this filter.
    "timer_create io_uring_setup io_uring_enter io_uring_register",
    # Memory that is not counted, or that outlives the game.
    "memfd_create memfd_secret shmget shmat shmctl semget semop semtimedop semctl",
    "msgget msgsnd msgrcv msgctl mq_open mq_unlink add_key request_key keyctl",
    # Its target is a descriptor, which could be swapped after a check. Callers then use kill.
    "pidfd_send_signal",
    # Looking at other processes and their files.
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp perf_event_open",
    "migrate_pages move_pages inotify_init inotify_init1 fanotify_init open_by_handle_at syslog",
    "unshare setns mount umount2 pivot_root chroot open_tree move_mount fsopen bpf userfaultfd",
)
_UNSUPPORTED = (
    "fallocate",  # fills a disk at once, where writing takes long enough to be noticed
    "setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat",
    "file_setattr",
)
# Unknown to older libseccomp. Calls this new have one number on every architecture.
_NUMBERS = {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466, "file_setattr": 469}
_UNKNOWN = -1
# The bits that a type may have. Those of a pair allow a stream too.
_SOCKET_TYPES = {"socket": socket.SOCK_STREAM, "socketpair": socket.SOCK_SEQPACKET}
_MSG_FASTOPEN = 0x2000_0000
# Where the flags are among each call's arguments.
_OPEN_FLAGS = {"open": 1, "openat": 2}
_SEND_FLAGS = {"sendto": 3, "sendmsg": 2, "sendmmsg": 3}
_ACCESS_MODE = _NEITHER_READ_NOR_WRITE = 3
# These change a file that is open only for reading: its flags, version, encryption or verity.
# Each is an ioctl's low half, which is the same on every architecture.
_ATTRIBUTE_IOCTLS = (0x6602, 0x5820, 0x7602, 0x6604, 0x6613, 0x6685)
# These choose who is sent SIGIO and SIGURG, behind a pointer.
_F_SETOWN_EX, _OWNER_IOCTLS = 15, (0x8901, 0x8902)
_SOME_LEADER = 0x7E57_1D00  # stands for the bot's own id in a compiled filter


def empty_filter() -> bytes:
    return _compiled(seccomp.SyscallFilter(seccomp.ALLOW))


def brokered_calls(lends_proc: bool, lends_shared_memory: bool) -> dict[str, int]:
    """With their numbers. Without Landlock, both folders are open to a bot anyway."""
    names = [*SIGNALLING, "connect", "bind"]
    if lends_proc:
        names += [*_OPEN_FLAGS, *("link", "linkat", "unlink", "unlinkat") * lends_shared_memory]
    return {name: number_of(name) for name in names if number_of(name) != _UNKNOWN}


def compile_filter(
    allow_tcp: bool, guard_truncation: bool, brokered: dict[str, int]
) -> Callable[[int], bytes]:
    """It needs only the id of the bot's first process.

    Before ABI 3, Landlock stops a truncation only if it opens the file for writing.
    """
    rules = seccomp.SyscallFilter(seccomp.ALLOW)

    def fail(error: int, name: str, *conditions: seccomp.Arg) -> None:
        if (number := number_of(name)) != _UNKNOWN:
            rules.add_rule(seccomp.ERRNO(error), number, *conditions)

    for name, number in brokered.items():
        for conditions in _when_brokered(name, guard_truncation):
            rules.add_rule(seccomp.NOTIFY, number, *conditions)
    if brokered:
        fail(0, "listen")
        # Once ours is closed, it could otherwise answer its own calls.
        fail(errno.EPERM, "seccomp", _bits_are(1, NEW_LISTENER, NEW_LISTENER))

    for error, groups in ((0, _IGNORED), (errno.ENOSYS, _ABSENT), (errno.EOPNOTSUPP, _UNSUPPORTED)):
        for name in " ".join(groups).split():
            fail(error, name)
    # Path.touch sets a path's times to now, and creates the file only if that fails.
    path, no_path = (seccomp.Arg(1, test, 0) for test in (seccomp.NE, seccomp.EQ))
    times, now = (seccomp.Arg(2, test, 0) for test in (seccomp.NE, seccomp.EQ))
    fail(errno.EACCES, "utimensat", path, now)
    fail(0, "utimensat", path, times)
    fail(0, "utimensat", no_path)
    for request in _ATTRIBUTE_IOCTLS:
        fail(errno.EOPNOTSUPP, "ioctl", _bits_are(1, 0xFFFF, request))
    for name, flags in _OPEN_FLAGS.items():
        # Landlock lets any file be opened in this mode, which is enough for O_TRUNC and for ioctl.
        fail(errno.EACCES, name, _bits_are(flags, _ACCESS_MODE, _NEITHER_READ_NOR_WRITE))
        if guard_truncation:
            reading = _bits_are(flags, _ACCESS_MODE | os.O_TRUNC, os.O_RDONLY | os.O_TRUNC)
            fail(errno.EACCES, name, reading)
    if guard_truncation:
        fail(errno.EACCES, "truncate")
        fail(errno.EACCES, "truncate64")
    fail(0, "prctl", _int_is(0, PR_SET_PDEATHSIG))
    fail(errno.EPERM, "clone", _bits_are(0, CLONE_NEWUSER, CLONE_NEWUSER))
    fail(errno.EPERM, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))  # another process's limits
    for name in ("fcntl", "fcntl64"):
        for command in (fcntl.F_SETSIG, fcntl.F_SETLEASE, _F_SETOWN_EX):
            fail(errno.EPERM, name, _int_is(1, command))
        fail(errno.EPERM, name, _int_is(1, fcntl.F_SETOWN), _is_not_leader(2))
    for request in _OWNER_IOCTLS:
        fail(errno.EPERM, "ioctl", _bits_are(1, 0xFFFF, request))
    # A datagram can be sent to any address, with no connect. One of a pair can too.
    for name, allowed in _SOCKET_TYPES.items():
        for bit in (bit for bit in (2, 4, 8) if not bit & allowed):
            fail(errno.EACCES, name, _bits_are(1, bit, bit))
    fail(errno.EACCES, "socketpair", seccomp.Arg(0, seccomp.GT, socket.AF_UNIX))
    last_family = socket.AF_INET if allow_tcp else socket.AF_UNIX
    fail(errno.EACCES, "socket", seccomp.Arg(0, seccomp.GT, last_family))
    if allow_tcp:
        inet = seccomp.Arg(0, seccomp.EQ, socket.AF_INET)
        fail(errno.EACCES, "socket", inet, seccomp.Arg(2, seccomp.GT, socket.IPPROTO_TCP))
        for name, flags in _SEND_FLAGS.items():  # this connects with no connect
            fail(errno.EOPNOTSUPP, name, _bits_are(flags, _MSG_FASTOPEN, _MSG_FASTOPEN))
    compiled, word = _compiled(rules), struct.Struct("=I").pack
    return lambda leader: compiled.replace(word(_SOME_LEADER), word(leader))


def _when_brokered(name: str, guard_truncation: bool) -> Iterator[list[seccomp.Arg]]:
    """Each list of conditions is enough. None of them overlaps with a refusal."""
    if name in SIGNALLING:
        # At once for its first process, since that is how a search is stopped at its deadline.
        yield [_is_not_leader(0)]
    elif name in _OPEN_FLAGS:
        for mode in (os.O_RDONLY, os.O_WRONLY, os.O_RDWR):
            is_refused = guard_truncation and mode == os.O_RDONLY
            mask = _ACCESS_MODE | os.O_DIRECTORY | os.O_PATH | os.O_TRUNC * is_refused
            yield [_bits_are(_OPEN_FLAGS[name], mask, mode)]
    else:
        yield []


def number_of(name: str) -> int:
    return _NUMBERS.get(name) or seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)


def _compiled(rules: seccomp.SyscallFilter) -> bytes:
    with tempfile.TemporaryFile(dir=".") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def _is_not_leader(argument: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.NE, _SOME_LEADER)


def _int_is(argument: int, value: int) -> seccomp.Arg:
    """The kernel ignores the upper half of an int argument, so the filter must too."""
    return _bits_are(argument, 0xFFFFFFFF, value)


def _bits_are(argument: int, mask: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)
