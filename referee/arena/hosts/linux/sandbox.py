"""Confines a newly forked process, for good.

Three things share the work. Landlock guards files. A seccomp filter refuses the calls that a bot
never needs, and hands those that need a closer look to the broker. None of them needs root,
namespaces or a Landlock newer than the first. Namespaces, where they are allowed, add a quota of
processes and a real /dev/shm.
"""

import errno
import os
import resource
import signal
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import landlockpy
from landlockpy import AccessFS, AccessNet, Scope

from referee.arena.hosts.abi_cap import capped_abi
from referee.arena.hosts.linux import kernel
from referee.arena.hosts.linux.broker.calls import try_handing_over
from referee.arena.hosts.linux.control import Brokered, Policy
from referee.arena.hosts.linux.own_user import (
    become_own_user,
    give_to_own_user,
    open_ways_to,
    own_user,
)

_MOST_TASKS = 256  # a backstop: the referee's own, lower limits give the verdict
_MOST_OPEN_FILES = 256
_SHARED_MEMORY = "/dev/shm"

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
        self._abi = capped_abi(self._find_abi(), disabled)
        self._has_namespaces = "namespaces" not in disabled and self._works(
            "namespaces", self._enter_namespaces
        )
        self._has_own_user = self._is_root and self._works("own_user", become_own_user)
        self._holds_calls = self._abi != 1  # Linux 5.19 brought that with ABI 2, so a cap ends it
        self._filters: dict[bool, Callable[[int], bytes]] = {}  # by whether the bot may use TCP
        self._brokered: dict[str, int] = {}
        if "seccomp" not in disabled:
            self._compile_filters("broker" not in disabled)

    def confine(
        self, policy: Policy, as_final_user: Callable[[], None]
    ) -> tuple[Brokered, int] | None:
        """Returns what the broker needs. Until that runs, this process can open no file."""
        if self._has_namespaces:
            self._enter_namespaces()
        self._limit_resources(policy)
        ruleset = self._ruleset(policy) if self._abi else None
        if self._has_own_user and not ruleset:
            give_to_own_user(policy.scratch)
            open_ways_to([*policy.readable.whole, policy.scratch], self._has_namespaces)
        if self._has_own_user:
            become_own_user(passes_permissions=bool(ruleset))
        else:
            kernel.drop_capabilities()
        as_final_user()
        if ruleset:
            with ruleset:
                ruleset.restrict()
        if not self._filters:
            return None
        compiled = self._filters[policy.tcp_port is not None](os.getpid())
        if not self._brokered:
            kernel.load_filter(compiled)
            return None
        user = own_user() if self._has_own_user else None
        terms = Brokered(self._brokered, user, not self._has_namespaces)
        return terms, kernel.load_filter_with_listener(compiled, self._seccomp, self._holds_calls)

    def _find_abi(self) -> int:
        try:
            with landlockpy.Ruleset() as ruleset:
                return ruleset.abi_version
        except OSError as error:
            self.errors["landlock"] = error.errno or errno.EINVAL
            return 0

    def _compile_filters(self, wants_broker: bool) -> None:
        try:
            from referee.arena.hosts.linux import syscalls
        except RuntimeError:  # libseccomp is not installed
            self.errors["seccomp"] = errno.ENOENT
            return
        empty, self._seccomp = syscalls.empty_filter(), syscalls.number_of("seccomp")
        if not self._works("seccomp", lambda: kernel.load_filter(empty)):
            return
        if wants_broker and self._works("broker", lambda: _try_broker(empty, self._seccomp)):
            self._brokered = syscalls.brokered_calls(bool(self._abi), not self._has_namespaces)
        guard_truncation = AccessFS.TRUNCATE not in landlockpy.fs_for_abi(self._abi)
        for tcp in (False, True):
            self._filters[tcp] = syscalls.compile_filter(tcp, guard_truncation, self._brokered)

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

    def _enter_namespaces(self) -> None:
        user, group = os.geteuid(), os.getegid()
        kernel.unshare(kernel.CLONE_NEWNS | (0 if self._is_root else kernel.CLONE_NEWUSER))
        if not self._is_root:
            Path("/proc/self/setgroups").write_bytes(b"deny")
            Path("/proc/self/uid_map").write_bytes(b"%d %d 1" % (user, user))
            Path("/proc/self/gid_map").write_bytes(b"%d %d 1" % (group, group))
        kernel.mount(None, b"/", kernel.MS_REC | kernel.MS_PRIVATE)  # or the next would spread
        flags = kernel.MS_NOSUID | kernel.MS_NODEV
        kernel.mount(b"tmpfs", _SHARED_MEMORY.encode(), flags, b"size=64m,nr_inodes=1024")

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
            "/proc": AccessFS.READ_DIR if self._brokered else _READ,
            policy.scratch: _OWN,
        }
        if self._has_namespaces or not self._brokered:
            grants[_SHARED_MEMORY] = _OWN if self._has_namespaces else _SEMAPHORES
        for path, access in grants.items():
            with suppress(FileNotFoundError, PermissionError):
                is_file = access is _READ and not stat.S_ISDIR(os.stat(path).st_mode)  # noqa: PTH116
                ruleset.allow_path(path, _READ_FILE if is_file else access)
        if policy.tcp_port is not None:
            ruleset.allow_port(policy.tcp_port, AccessNet.CONNECT_TCP)
        return ruleset


def _try_broker(empty_filter: bytes, seccomp: int) -> None:
    """It needs a listener, of which a container may have the only one, and a child's memory."""
    try_handing_over(kernel.load_filter_with_listener(empty_filter, seccomp, holds_calls=False))
    if not (child := os.fork()):
        signal.pause()
    try:
        Path(f"/proc/{child}/mem").open("rb").close()
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
