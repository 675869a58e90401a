"""Says why a protection does not hold on this machine, and what would mend it."""

import errno
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from referee.arena import Limits
from referee.arena.hosts import why_no_linux_host
from referee.arena.hosts.abi_cap import capped_abi
from referee.arena.hosts.disabling import disabled, is_enabled
from referee.environment import common_environment
from referee.executables import python_module

_UBUNTUS_SWITCH = "apparmor_restrict_unprivileged_userns"
_LEAVE_THE_CONTAINER = "Run outside the container, or let it make these calls."


class Cause(NamedTuple):
    reason: str  # a clause
    remedy: str  # a sentence


_UNKNOWN = Cause(
    "no cause was found", "Report it as a bug, with the output of: referee doctor --json"
)


class Diagnosis:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def cause(self, features: Sequence[str]) -> Cause:
        """Of the loss of a protection that rests on these."""
        causes = list(self._causes(features)) or [_UNKNOWN]
        reasons, remedies = zip(*causes, strict=True)
        return Cause("; ".join(reasons), " ".join(dict.fromkeys(remedies)))

    def _causes(self, features: Sequence[str]) -> Iterator[Cause]:
        if not features:
            return
        if reason := why_no_linux_host():
            remedy = "Use Linux 5.13 or later, outside any container that blocks its calls."
            yield Cause(reason, remedy) if is_enabled("linux") else _turned_off("linux")
        elif "schedstat" in features:
            yield self._no_fair_clock()
        elif self._limits.sandbox == "off":
            yield Cause('the rules say sandbox = "off"', "Take that line out of [limits].")
        else:
            for feature in features:
                if not (
                    capped_abi(1, disabled()) if feature == "landlock" else is_enabled(feature)
                ):
                    yield _turned_off(feature)
                elif error := self._survey.get(feature):
                    yield _failure(feature, error)

    def _no_fair_clock(self) -> Cause:
        if self._limits.clock == "wall":
            return Cause('the rules say clock = "wall"', "Take that line out of [limits].")
        if not is_enabled("schedstat"):
            return _turned_off("schedstat")
        return Cause(
            "this kernel does not count waits in /proc/self/schedstat",
            "Use a kernel built with CONFIG_SCHED_INFO, or keep the machine idle.",
        )

    @cached_property
    def _survey(self) -> dict[str, int]:
        """An errno for each feature that fails. The want of an explanation must not stop a run."""
        command = [*python_module("referee.arena.hosts.linux.survey"), *disabled()]
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                command, cwd=folder, env=common_environment(), capture_output=True
            )
        return {} if done.returncode else dict(json.loads(done.stdout.splitlines()[-1]))


def _turned_off(feature: str) -> Cause:
    return Cause(f"REFEREE_DISABLE turns off {feature}", "Unset REFEREE_DISABLE.")


def _failure(feature: str, error: int) -> Cause:
    said = f"({os.strerror(error)})"
    match feature, error:
        case "landlock", errno.ENOSYS:
            return Cause(
                "this kernel has no Landlock, or a container hides it",
                "Use Linux 5.13 or later, with Landlock.",
            )
        case "landlock", errno.EOPNOTSUPP:
            return Cause(
                "this kernel was started without Landlock",
                "Add landlock to the kernel's lsm= boot parameter.",
            )
        case "landlock", _:
            return Cause(f"Landlock's calls are blocked here {said}", _LEAVE_THE_CONTAINER)
        case "seccomp", errno.ENOENT:
            return Cause(
                "libseccomp is not installed", "Install it (Debian and Ubuntu: libseccomp2)."
            )
        case "seccomp", _:
            return Cause(
                f"this kernel refuses seccomp filters {said}",
                "Use a kernel built with CONFIG_SECCOMP_FILTER, and no emulator.",
            )
        case "broker", errno.EBUSY:
            return Cause(
                "a container, or WSL, already answers this process's system calls",
                "Run outside it, or turn off its interception (WSL: its mirrored networking).",
            )
        case "broker", errno.EACCES | errno.EPERM:
            return Cause(
                f"a process may not read its own child's memory here {said}",
                "Allow that with: sudo sysctl kernel.yama.ptrace_scope=1",
            )
        case "broker", _:
            return Cause(
                f"this kernel cannot pass a system call to the referee {said}",
                "Use Linux 5.13 or later, with Landlock.",
            )
        case "own_user", _:
            return Cause(f"root cannot become another user here {said}", "Run as an ordinary user.")
    if os.geteuid() == 0:
        return Cause(f"namespaces are forbidden here, even to root {said}", _LEAVE_THE_CONTAINER)
    switch = Path("/proc/sys/kernel", _UBUNTUS_SWITCH)
    if os.access(switch, os.R_OK) and switch.read_text().strip() == "1":
        remedy = f"Allow them with: sudo sysctl kernel.{_UBUNTUS_SWITCH}=0"
    else:
        remedy = (
            "Have them allowed (sysctl user.max_user_namespaces), or run outside the container."
        )
    return Cause(f"user namespaces are forbidden here {said}", remedy)
