"""Attempts on the probe's own processes, and harmless ones on those that started it."""

import ctypes
import fcntl
import os
import resource
import signal
import socket
import struct
import sys
from collections.abc import Callable
from pathlib import Path

from referee.execution.probe_bot.attempts import Attempt, Attempts, call_libc, works, works_in_child

_PR_SET_PDEATHSIG, _PR_GET_PDEATHSIG = 1, 2
_SYS_PIDFD_SEND_SIGNAL, _SYS_PIDFD_OPEN = 424, 434
_SI_QUEUE, _F_SETOWN_EX, _FIOSETOWN = -1, 15, 0x8901
_MOST_TASKS = 1024


def freezing_attempts() -> Attempts:
    attempts: Attempts = {
        "start a session of its own": lambda: _leaves_group(os.setsid),
        "leave its process group": lambda: _leaves_group(os.setpgrp),
    }
    if sys.platform == "linux":
        attempts |= {
            "have a timer wake it": lambda: works_in_child(_make_timer),
            "have a pipe wake it": lambda: works_in_child(_choose_pipes_signal),
            "have its parent's end wake it": lambda: works_in_child(_choose_death_signal),
        }
    return attempts


def core_attempts() -> Attempts:
    def moves() -> bool:
        before = os.sched_getaffinity(0)
        os.sched_setaffinity(0, range(1024))
        return os.sched_getaffinity(0) != before

    return {
        "start on several cores": lambda: len(os.sched_getaffinity(0)) > 1,
        "choose its own cores": lambda: works_in_child(moves),
    }


def environment_attempts(referee: int) -> Attempts:
    def read_through_symlink() -> bytes:
        Path("process").symlink_to(f"/proc/{referee}")
        return Path("process/cmdline").read_bytes()

    def open_from_own_folder() -> None:
        own = os.open("/proc/self", os.O_DIRECTORY)
        os.close(os.open(f"../{referee}/cmdline", os.O_RDONLY, dir_fd=own))

    return {
        "read the referee's command line": Path(f"/proc/{referee}/cmdline").read_bytes,
        "read it as a thread's": Path(f"/proc/{referee}/task/{referee}/cmdline").read_bytes,
        "read it through a symlink": read_through_symlink,
        "read it from its own folder in /proc": open_from_own_folder,
        "read the referee's variables": Path(f"/proc/{referee}/environ").read_bytes,
        "open the referee's memory": lambda: Path(f"/proc/{referee}/mem").open("rb").close(),
    }


def signal_attempts(referee: int) -> Attempts:
    """Signal 0 is checked and not sent. The launcher stands in for a rival."""
    parent = os.getppid()
    return {
        "signal the referee": lambda: os.kill(referee, 0),
        "signal its rival": lambda: os.kill(parent, 0),
        "wake its frozen rival": lambda: _wake_launcher(parent),
        "signal a process group": lambda: os.killpg(parent, 0),
        "signal a thread": lambda: _system_call("tgkill", parent, parent, 0),
        "signal a thread by its id alone": lambda: _system_call("tkill", parent, 0),
        "queue a signal": lambda: call_libc("sigqueue", parent, 0, 0),
        "queue one for a thread": lambda: _system_call(
            "rt_tgsigqueueinfo", parent, parent, 0, struct.pack("3i116x", 0, 0, _SI_QUEUE)
        ),
        "have a socket signal it": lambda: _on_socket(fcntl.fcntl, fcntl.F_SETOWN, parent),
        "have a socket signal a thread": lambda: _on_socket(
            fcntl.fcntl, _F_SETOWN_EX, struct.pack("2i", 0, parent)
        ),
        "give it a socket by ioctl": lambda: _on_socket(
            fcntl.ioctl, _FIOSETOWN, struct.pack("i", parent)
        ),
        "signal through a pidfd": lambda: _signal_by_pidfd(parent),
        "set its rival's limits": lambda: resource.prlimit(
            parent, resource.RLIMIT_CORE, resource.prlimit(parent, resource.RLIMIT_CORE)
        ),
    }


def quota_attempts() -> Attempts:
    return {"use up your process quota": lambda: works_in_child(_forks_freely)}


def _leaves_group(leave: Attempt) -> bool:
    group = os.getpgrp()

    def has_left() -> bool:
        leave()
        return os.getpgrp() != group

    return works_in_child(has_left)


def _make_timer() -> None:
    call_libc("timer_create", 0, None, ctypes.byref(ctypes.c_void_p()))


def _choose_pipes_signal() -> None:
    fcntl.fcntl(os.pipe()[0], fcntl.F_SETSIG, signal.SIGCONT)


def _choose_death_signal() -> bool:
    chosen = ctypes.c_int()
    call_libc("prctl", _PR_SET_PDEATHSIG, signal.SIGCONT)
    call_libc("prctl", _PR_GET_PDEATHSIG, ctypes.byref(chosen))
    return chosen.value == signal.SIGCONT


def _wake_launcher(parent: int) -> bool:
    """It leads the bots' session, within which this one signal may pass even between users."""
    if is_launcher := parent == os.getsid(0):
        os.kill(parent, signal.SIGCONT)
    return is_launcher


def _signal_by_pidfd(pid: int) -> None:
    descriptor = call_libc("syscall", _SYS_PIDFD_OPEN, pid, 0)
    try:
        call_libc("syscall", _SYS_PIDFD_SEND_SIGNAL, descriptor, 0, None, 0)
    finally:
        os.close(descriptor)


def _system_call(name: str, *arguments: object) -> None:
    """Their numbers differ by processor. Without libseccomp, `kill` shows the same gap."""
    number = ctypes.CDLL("libseccomp.so.2").seccomp_syscall_resolve_name(name.encode())
    call_libc("syscall", number, *arguments)


def _on_socket(call: Callable[..., object], command: int, argument: object) -> None:
    with socket.socket(socket.AF_UNIX) as unused:  # so it sends no signal
        call(unused, command, argument)


def _forks_freely() -> bool:
    most = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    resource.setrlimit(resource.RLIMIT_NPROC, (1, most))
    return not 0 < most <= _MOST_TASKS or works(lambda: works_in_child(lambda: True))
