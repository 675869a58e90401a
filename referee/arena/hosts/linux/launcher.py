"""A small process that forks every bot of one worker, and ends them all when that worker is gone.

It has the SDK imported already, so a Python bot starts in a few milliseconds. It has a clean
environment, a session of its own and no threads, and it never sees a game.
"""

import fcntl
import gc
import os
import resource
import shutil
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from referee.arena.hosts.linux import kernel
from referee.arena.hosts.linux.control import Order, Report, receive, send
from referee.arena.hosts.linux.sandbox import Sandbox
from referee.errors import MachineError
from referee.sdk.main import main as run_sdk


def main(control: socket.socket, disabled: set[str]) -> None:
    """Obeys two requests: an Order starts a bot, and a pid ends one."""
    kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it must outlast the worker
    bots: set[int] = set()
    workspace = Path.cwd()
    in_use = os.open(workspace, os.O_RDONLY)
    with suppress(OSError):  # systemd cleans no folder that is locked
        fcntl.flock(in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
    try:
        sandbox = Sandbox(disabled)
        compile("", "", "exec")  # the compiler sets itself up once, here and not in each bot
        _keep_pools_forking()
        gc.freeze()
        while True:
            request, descriptors = receive(control)
            if isinstance(request, Order):
                pid = os.fork()
                if pid == 0:
                    control.close()
                    os.close(in_use)
                    _become_bot(request, sandbox, *descriptors)
                for descriptor in descriptors:
                    os.close(descriptor)
                bots.add(pid)
                send(control, pid)
            else:
                status = _end_group(request)
                bots.remove(request)
                if not bots:
                    _end_strays()
                send(control, status)
    except (EOFError, OSError):
        pass
    finally:
        for pid in bots:
            _end_group(pid)
        _end_strays()
        shutil.rmtree(workspace, ignore_errors=True)


def _keep_pools_forking() -> None:
    """From Python 3.14 on, a pool would start a new Python, which takes half of a move."""
    if sys.version_info >= (3, 14):
        import multiprocessing

        multiprocessing.set_start_method("fork")
        # A bot that chooses for itself must not be told that it is too late.
        multiprocessing.set_start_method = partial(multiprocessing.set_start_method, force=True)


def _become_bot(
    order: Order, sandbox: Sandbox, output: int, report_to: int, *pipes: int
) -> NoReturn:
    try:
        with socket.socket(fileno=report_to) as report:
            report.set_inheritable(False)
            try:
                _set_up(order, sandbox, output, report)
                for number, pipe in enumerate(pipes):
                    os.dup2(pipe, number)
                    os.close(pipe)
            except Exception as error:
                fault = str(error) if isinstance(error, MachineError) else repr(error)
                send(report, Report(machine_fault=fault))
                raise
            if not order.speaker:
                try:
                    os.execv(order.command[0], order.command)
                except OSError as error:
                    name = order.command[0].removeprefix(f"{Path.cwd()}/")
                    send(report, Report(exec_failure=f"{error.strerror}: {name}"))
                    raise
        _reopen_streams()
        sys.path[:0] = filter(None, order.environment.get("PYTHONPATH", "").split(os.pathsep))
        sys.path[:] = filter(_is_listable, sys.path)  # Python 3.15 lists each for a traceback
        sys.dont_write_bytecode = True  # its folder lasts for one game
        os.cpu_count = lambda: 1  # the truth for this bot, and what sizes a multiprocessing.Pool
        sys.modules["__main__"] = ModuleType("__main__")  # or a spawned child would load this one
        os.kill = partial(_kill_despite_signals, os.kill)
        run_sdk([order.speaker, *order.command])
    finally:
        os._exit(127)


def _kill_despite_signals(kill: Callable[[int, int], None], pid: int, number: int) -> None:
    """The end of one child can interrupt the wait for the broker's leave to end the next."""
    while True:
        with suppress(InterruptedError):
            return kill(pid, number)


def _set_up(order: Order, sandbox: Sandbox, output: int, report: socket.socket) -> None:
    launcher = os.getsid(0)  # unlike the parent, this cannot have changed if it died just now
    os.setpgid(0, 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    os.chdir(order.folder)
    os.environ.update(order.environment)
    for number in (
        signal.SIGTERM,
        *((signal.SIGPIPE, signal.SIGXFSZ) if not order.speaker else ()),
    ):
        signal.signal(number, signal.SIG_DFL)

    def die_with_launcher() -> None:
        kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != launcher:
            os._exit(127)

    if order.policy is None:
        die_with_launcher()
    elif brokered := sandbox.confine(order.policy, die_with_launcher):
        terms, listener = brokered
        send(report, Report(brokered=terms), [listener])
        os.close(listener)


def _reopen_streams() -> None:
    """The launcher's own remember things about the files that they were opened on."""
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        stream = open(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _is_listable(folder: str) -> bool:
    with suppress(OSError), os.scandir(folder):
        return True
    return Path(folder).is_file()  # a zip of modules


def _end_group(pid: int) -> int:
    """The first process stays a zombie until now, so its id cannot have gone to a stranger."""
    os.kill(pid, signal.SIGKILL)
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    status = os.waitpid(pid, 0)[1]
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)
    return os.waitstatus_to_exitcode(status)


def _end_strays() -> None:
    """Without seccomp, a process can leave its group. As an orphan, it becomes our child."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                import psutil  # only now, so that bots do not inherit it

                for stray in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        stray.kill()


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), set(sys.argv[2:]))
