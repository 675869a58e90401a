"""Confines a newly forked process, for good, with whatever this kernel offers."""

import errno
import fcntl
import os
import resource
import socket
import stat
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import landlockpy
from landlockpy import AccessFS, AccessNet, Scope

from referee.arena.hosts.abi_cap import capped_abi
from referee.arena.hosts.linux import kernel
from referee.arena.hosts.linux.control import Policy

_MOST_TASKS = 256  # a backstop: the referee's own, lower limits give the verdict
_MOST_OPEN_FILES = 256
_FIRST_BOT_UID = 0x7000_0000
_SHARED_MEMORY = "/dev/shm"
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ = _READ_FILE | AccessFS.READ_DIR
_USE_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_SEMAPHORES = _USE_FILE | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
_OWN = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV)
_SCOPES = Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET


class Sandbox:
    """Finds out once what the kernel offers, so that `confine` is quick and cannot half fail."""

    def __init__(self, disabled: set[str]) -> None:
        self._is_root = os.geteuid() == 0
        self.errors: dict[str, int] = {}  # an errno for each feature that was tried and failed
        self.kernel_abi = self._find_abi()
        self._abi = capped_abi(self.kernel_abi, disabled)
        self._has_namespaces = "namespaces" not in disabled and self._works(
            "namespaces", self._enter_namespaces
        )
        self._has_own_user = self._is_root and self._works("own_user", _become_own_user)
        self._filters = self._compile_filters() if "seccomp" not in disabled else {}

    def confine(self, policy: Policy, as_final_user: Callable[[], None]) -> socket.socket | None:
        """For a tcp bot with a network of its own, returns the referee's socket in it."""
        listener = None
        if self._has_namespaces:
            listener = self._enter_namespaces(policy.tcp_port)
        self._limit_resources(policy)
        ruleset = self._ruleset(policy) if self._abi else None
        if self._has_own_user:
            _become_own_user()
        else:
            kernel.drop_capabilities()
        as_final_user()
        if ruleset:
            with ruleset:
                ruleset.restrict()
        if self._filters:
            kernel.load_filter(self._filters[policy.tcp_port is not None])
        return listener

    def _find_abi(self) -> int:
        try:
            with landlockpy.Ruleset() as ruleset:
                return ruleset.abi_version
        except OSError as error:
            self.errors["landlock"] = error.errno or errno.EINVAL
            return 0

    def _compile_filters(self) -> dict[bool, bytes]:
        try:
            from referee.arena.hosts.linux.syscalls import compile_filter
        except RuntimeError:  # libseccomp is not installed
            self.errors["seccomp"] = errno.ENOENT
            return {}
        guard_truncation = AccessFS.TRUNCATE not in landlockpy.fs_for_abi(self._abi)
        filters = {tcp: compile_filter(tcp, guard_truncation) for tcp in (False, True)}
        return filters if self._works("seccomp", lambda: kernel.load_filter(filters[True])) else {}

    def _works(self, feature: str, step: Callable[[], object]) -> bool:
        """Tried in a child, since none of these steps can be undone."""
        pid = os.fork()
        if pid == 0:
            try:
                step()
                os._exit(0)
            except OSError as error:
                os._exit(error.errno or errno.EINVAL)
            finally:
                os._exit(errno.EINVAL)
        if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
            self.errors[feature] = status if status > 0 else errno.EPERM  # a filter killed it
        return not status

    def _enter_namespaces(self, tcp_port: int | None = 0) -> socket.socket | None:
        """An empty /dev/shm, which multiprocessing needs; and for a tcp bot, an empty network."""
        user, group = os.geteuid(), os.getegid()
        own_user = 0 if self._is_root else kernel.CLONE_NEWUSER
        own_network = 0 if tcp_port is None else kernel.CLONE_NEWNET
        kernel.unshare(kernel.CLONE_NEWNS | own_user | own_network)
        if own_user:
            Path("/proc/self/setgroups").write_bytes(b"deny")
            Path("/proc/self/uid_map").write_bytes(b"%d %d 1" % (user, user))
            Path("/proc/self/gid_map").write_bytes(b"%d %d 1" % (group, group))
        kernel.mount(None, b"/", kernel.MS_REC | kernel.MS_PRIVATE)  # or the next would spread
        flags = kernel.MS_NOSUID | kernel.MS_NODEV
        kernel.mount(b"tmpfs", _SHARED_MEMORY.encode(), flags, b"size=64m,nr_inodes=1024")
        if tcp_port is None:
            return None
        with socket.socket() as any_socket:
            fcntl.ioctl(any_socket, _SIOCSIFFLAGS, struct.pack("16sh22x", b"lo", _IFF_UP))
        return socket.create_server(("127.0.0.1", tcp_port))

    def _limit_resources(self, policy: Policy) -> None:
        tasks = _MOST_TASKS
        if not (self._has_own_user if self._is_root else self._has_namespaces):
            # The kernel counts all of this user's tasks, so leave room for every one there is.
            tasks = 4 * tasks + int(Path("/proc/loadavg").read_bytes().split()[3].split(b"/")[1])
        for kind, wanted in (
            (resource.RLIMIT_NPROC, tasks),
            (resource.RLIMIT_NOFILE, _MOST_OPEN_FILES),
            (resource.RLIMIT_FSIZE, policy.scratch_bytes),
        ):
            hard = resource.getrlimit(kind)[1]
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(kind, (limit, limit))

    def _ruleset(self, policy: Policy) -> landlockpy.Ruleset:
        ruleset = landlockpy.Ruleset(
            handled_fs=landlockpy.fs_for_abi(self._abi),
            handled_net=landlockpy.net_for_abi(self._abi),
            scoped=landlockpy.scope_for_abi(self._abi) & _SCOPES,
        )
        grants = {
            **dict.fromkeys(policy.readable.listable, AccessFS.READ_DIR),
            **dict.fromkeys(policy.readable.whole, _READ),
            **dict.fromkeys(("/dev/null", "/dev/zero"), _USE_FILE),
            _SHARED_MEMORY: _OWN if self._has_namespaces else _SEMAPHORES,
            policy.scratch: _OWN,
        }
        for path, access in grants.items():
            with suppress(FileNotFoundError, PermissionError):
                is_file = access is _READ and not stat.S_ISDIR(os.stat(path).st_mode)  # noqa: PTH116
                ruleset.allow_path(path, _READ_FILE if is_file else access)
        if policy.tcp_port is not None:
            ruleset.allow_port(policy.tcp_port, AccessNet.CONNECT_TCP)
        return ruleset


def _become_own_user() -> None:
    """Root is exempt from the limit on processes, and owns the system's files.

    The new user keeps one of root's powers: to pass file permissions, since Python itself may be
    installed in root's home. Landlock decides what it can reach.
    """
    user = _FIRST_BOT_UID + os.getpid()
    kernel.prctl(kernel.PR_SET_SECUREBITS, kernel.SECBIT_NOROOT | kernel.SECBIT_NO_SETUID_FIXUP)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
    kernel.drop_capabilities(keep=kernel.CAP_DAC_OVERRIDE)
    kernel.prctl(kernel.PR_SET_DUMPABLE, 1)  # or its own files in /proc would stay root's
