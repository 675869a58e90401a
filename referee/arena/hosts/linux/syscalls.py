"""The seccomp filter: the system calls that Landlock does not cover, and a bot may not make."""

import errno
import fcntl
import os
import socket
import tempfile

import pyseccomp as seccomp

from referee.arena.hosts.linux.kernel import CLONE_NEWUSER, PR_SET_PDEATHSIG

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
_SOCKET_TYPES = range(1, 16)
_MSG_FASTOPEN = 0x2000_0000
# Where the flags are among each call's arguments.
_OPEN_FLAGS = {"open": 1, "openat": 2}
_SEND_FLAGS = {"sendto": 3, "sendmsg": 2, "sendmmsg": 3}
_ACCESS_MODE = _NEITHER_READ_NOR_WRITE = 3
# These change a file that is open only for reading: its flags, version, encryption or verity.
# Each is an ioctl's low half, which is the same on every architecture.
_ATTRIBUTE_IOCTLS = (0x6602, 0x5820, 0x7602, 0x6604, 0x6613, 0x6685)


def compile_filter(allow_tcp: bool, guard_truncation: bool) -> bytes:
    """Before ABI 3, Landlock stops a truncation only if it opens the file for writing."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)

    def fail(error: int, name: str, *conditions: seccomp.Arg) -> None:
        number = _NUMBERS.get(name) or seccomp.resolve_syscall(seccomp.Arch.NATIVE, name)
        if number != _UNKNOWN:
            rules.add_rule(seccomp.ERRNO(error), number, *conditions)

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
    for command in (fcntl.F_SETSIG, fcntl.F_SETLEASE):
        fail(errno.EPERM, "fcntl", _int_is(1, command))
    last_family = socket.AF_INET if allow_tcp else socket.AF_UNIX
    fail(errno.EACCES, "socket", seccomp.Arg(0, seccomp.GT, last_family))
    if allow_tcp:
        inet = seccomp.Arg(0, seccomp.EQ, socket.AF_INET)
        fail(errno.EACCES, "socket", inet, seccomp.Arg(2, seccomp.GT, socket.IPPROTO_TCP))
        for kind in set(_SOCKET_TYPES) - {socket.SOCK_STREAM}:
            fail(errno.EACCES, "socket", inet, _bits_are(1, 0xF, kind))
        for name, flags in _SEND_FLAGS.items():  # Landlock may not see this way to connect
            fail(errno.EOPNOTSUPP, name, _bits_are(flags, _MSG_FASTOPEN, _MSG_FASTOPEN))
    with tempfile.TemporaryFile(dir=".") as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def _int_is(argument: int, value: int) -> seccomp.Arg:
    """The kernel ignores the upper half of an int argument, so the filter must too."""
    return _bits_are(argument, 0xFFFFFFFF, value)


def _bits_are(argument: int, mask: int, value: int) -> seccomp.Arg:
    return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)
