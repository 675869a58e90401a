"""What this machine offers, found without the referee's help, so that a broken guard fails."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ABI_OF_CI = 6  # Linux 6.12. No script can install a newer kernel
IS_LINUX = sys.platform == "linux"
UNSHARE = ["unshare", "--mount", *([] if IS_LINUX and os.geteuid() == 0 else ["--map-root-user"])]


def _landlock_abi():
    import landlockpy

    return landlockpy.abi_version() if landlockpy.supported() else 0


def _has_namespaces():
    command = [*UNSHARE, "mount", "-t", "tmpfs", "none", "/dev/shm"]
    return shutil.which("unshare") and not subprocess.run(command, capture_output=True).returncode


def needs_landlock(abi):
    if not IS_LINUX:
        return needs_linux
    has_both = _landlock_abi() >= abi and ctypes.util.find_library("seccomp")
    reason = f"needs Landlock ABI {abi} and libseccomp"
    return pytest.mark.skipif(not has_both, reason=reason, even_in_ci=abi > ABI_OF_CI)


def needs_program(name):
    return pytest.mark.skipif(not shutil.which(name), reason=f"needs {name}")


needs_linux = pytest.mark.only_on("linux")
needs_root = pytest.mark.skipif(
    not IS_LINUX or os.geteuid() != 0, reason="needs root", even_in_ci=True
)
needs_unix = pytest.mark.only_on("linux", "darwin")
needs_namespaces = (
    pytest.mark.skipif(not _has_namespaces(), reason="needs mount namespaces")
    if IS_LINUX
    else needs_linux
)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def descendants(pid):
    """By generation: a run's workers, their launchers, the bots, and the bots' children."""
    generations = [[psutil.Process(pid)]]
    while generations[-1]:
        generations.append([])
        for process in generations[-2]:
            with suppress(psutil.NoSuchProcess):
                generations[-1] += process.children()
    return [*generations[1:], [], [], []]


@contextmanager
def busy_loops(count, core=None, seconds=240):
    code = f"import time\nend = time.time() + {seconds}\nwhile time.time() < end: pass"
    # Each in a session of its own, since Linux may share a core by session.
    loops = [
        subprocess.Popen([sys.executable, "-c", code], start_new_session=True) for _ in range(count)
    ]
    try:
        for loop in loops if core is not None else ():
            os.sched_setaffinity(loop.pid, {core})
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


@contextmanager
def small_disk(folder):
    """Yields a prefix for commands that see it, and a function that fills or frees it."""
    folder.mkdir(exist_ok=True)
    script = f"mount -t tmpfs -o size=4m none '{folder}' && echo && read line"
    with subprocess.Popen([*UNSHARE, "sh", "-c", script], stdin=-1, stdout=-1) as holder:
        holder.stdout.readline()
        filler = Path(f"/proc/{holder.pid}/root{folder}/filler")

        def set_full(is_full):
            with suppress(OSError), filler.open("ab" if is_full else "wb", buffering=0) as file:
                while is_full:
                    file.write(bytes(4096))

        as_user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        yield (
            ["nsenter", f"--target={holder.pid}", "--mount", f"--wd={Path.cwd()}", *as_user],
            set_full,
        )
