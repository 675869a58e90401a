"""The few kernel calls that not every Python wraps. Constants are from the kernel's headers."""

import ctypes
import errno
import os

CLONE_NEWNS, CLONE_NEWUSER = 0x00020000, 0x10000000
MS_NOSUID, MS_NODEV, MS_BIND, MS_REC, MS_PRIVATE = 2, 4, 1 << 12, 1 << 14, 1 << 18
PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECUREBITS, PR_SET_CHILD_SUBREAPER = 1, 4, 28, 36
SECBIT_NOROOT, SECBIT_NO_SETUID_FIXUP = 1, 4
CAP_DAC_OVERRIDE = 1
NEW_LISTENER = 1 << 3

_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _PR_CAP_AMBIENT = 22, 38, 47
_SECCOMP_MODE_FILTER = 2
_SET_MODE_FILTER, _WAIT_KILLABLE_RECV = 1, 1 << 5
_PR_CAP_AMBIENT_RAISE = 2
_CAPABILITY_VERSION_3 = 0x20080522
_BPF_INSTRUCTION_BYTES = 8
_SYS_PIDFD_OPEN = 434  # on x86, Arm, PowerPC, RISC-V and s390 alike

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
_libc.mount.argtypes = [*[ctypes.c_char_p] * 3, ctypes.c_ulong, ctypes.c_char_p]
_CapabilityHeader, _CapabilitySets = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _check(result: int, call: str) -> None:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{call}: {os.strerror(number)}")


def prctl(option: int, first: int, second: int = 0) -> None:
    _check(_libc.prctl(option, first, second, 0, 0), "prctl")


def pidfd_open(pid: int) -> int:
    """Pythons built against old headers, as conda's are, have no os.pidfd_open."""
    descriptor: int = _libc.syscall(*map(ctypes.c_long, (_SYS_PIDFD_OPEN, pid, 0)))
    _check(descriptor, "pidfd_open")
    return descriptor


def unshare(flags: int) -> None:
    _check(_libc.unshare(flags), "unshare")


def mount(source: bytes | None, target: bytes, flags: int, options: bytes | None = None) -> None:
    """The source is a kind of file system, or with MS_BIND a path."""
    _check(_libc.mount(source, target, source, flags, options), "mount")


def use_files_as(user: int) -> None:
    """For this thread of root's. Root in a container may read only its own user's memory."""
    prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP)
    _libc.setfsgid(user)
    _libc.setfsuid(user)


def drop_capabilities(keep: int | None = None) -> None:
    """For good, across exec too."""
    mask = 0 if keep is None else 1 << keep
    header = _CapabilityHeader(_CAPABILITY_VERSION_3, 0)
    _check(_libc.capset(header, _CapabilitySets(mask, mask, mask)), "capset")
    if keep is not None:
        prctl(_PR_CAP_AMBIENT, _PR_CAP_AMBIENT_RAISE, keep)
    prctl(_PR_SET_NO_NEW_PRIVS, 1)


def load_filter(compiled: bytes) -> None:
    program = _FilterProgram(len(compiled) // _BPF_INSTRUCTION_BYTES, compiled)
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
    prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))


def load_filter_with_listener(compiled: bytes, number: int, holds_calls: bool) -> int:
    """`number` is this processor's for the seccomp call. `holds_calls` keeps signals from a call
    that is being answered, where the kernel can."""
    program = _FilterProgram(len(compiled) // _BPF_INSTRUCTION_BYTES, compiled)
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
    flags = NEW_LISTENER | _WAIT_KILLABLE_RECV * holds_calls
    arguments = number, _SET_MODE_FILTER, flags, ctypes.addressof(program)
    listener: int = _libc.syscall(*map(ctypes.c_long, arguments))
    if listener < 0 and holds_calls and ctypes.get_errno() == errno.EINVAL:
        return load_filter_with_listener(compiled, number, holds_calls=False)
    _check(listener, "seccomp")
    return listener


def cpu_clock(pid: int) -> int:
    """What clock_getcpuclockid gives: all of a process's threads, the ended ones included."""
    return (~pid << 3) | 2
