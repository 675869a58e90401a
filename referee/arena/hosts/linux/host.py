"""The worker's side of running bots on Linux."""

import fcntl
import os
import select
import shutil
import signal
import socket
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from referee.arena.channel import Channel
from referee.arena.clock import Meter
from referee.arena.hosts.base import MAX_PROCESSES, Footprint, Launch, cannot_run
from referee.arena.hosts.disabling import disabled, is_enabled
from referee.arena.hosts.linux.broker.thread import Broker
from referee.arena.hosts.linux.control import Order, Policy, receive, send
from referee.arena.hosts.linux.cores import pin_to_a_free_core, set_batch_scheduling
from referee.arena.hosts.linux.family import Family
from referee.arena.hosts.linux.kernel import pidfd_open
from referee.arena.hosts.linux.meter import FairMeter, kernel_counts_waits
from referee.arena.hosts.linux.proc import read_proc
from referee.arena.hosts.linux.readable import readable_paths
from referee.environment import common_environment
from referee.errors import MachineError
from referee.executables import python_module
from referee.places import make_workspace

_LAUNCHER_TIMEOUT = 120
_PIPE_BYTES = 256 * 1024


class LinuxHost:
    has_ipc = has_pipes = True

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self.workspace = make_workspace()
        self._cleanup.callback(shutil.rmtree, self.workspace, ignore_errors=True)
        self.has_fair_clock = is_enabled("schedstat") and kernel_counts_waits()
        pin_to_a_free_core(self._cleanup)
        self._control, theirs = socket.socketpair()
        self._control.settimeout(_LAUNCHER_TIMEOUT)
        with theirs:
            launcher = subprocess.Popen(
                [*python_module(f"{__package__}.launcher"), str(theirs.fileno()), *disabled()],
                cwd=self.workspace,
                env=common_environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._cleanup.callback(set_batch_scheduling, False)
        self._cleanup.callback(launcher.wait)
        self._cleanup.callback(self._control.close)

    def launch(self, launch: Launch, channel: Channel | None) -> "LinuxProcess":
        is_fair = launch.limits.clock == "fair" and self.has_fair_clock
        set_batch_scheduling(is_fair)
        policy = None if launch.limits.sandbox == "off" else _policy(launch, channel)
        order = Order(
            launch.command, launch.speaker, str(launch.folder), launch.environment, policy
        )
        with ExitStack() as on_failure, ExitStack() as passed_on:
            output, bots_output = os.pipe()
            on_failure.callback(os.close, output)
            passed_on.callback(os.close, bots_output)
            reports, bots_reports = map(passed_on.enter_context, socket.socketpair())
            pid = self.ask_launcher(order, [bots_output, bots_reports.fileno(), *launch.pipes])
            on_failure.callback(self.ask_launcher, pid)
            bots_reports.close()
            broker = _await_set_up(reports, pid, policy, on_failure)
            process = LinuxProcess(self, pid, output, launch, is_fair, broker)
            on_failure.pop_all()
        return process

    def ask_launcher(self, request: Order | int, descriptors: Sequence[int] = ()) -> int:
        try:
            send(self._control, request, descriptors)
            answer: int = receive(self._control)[0]
        except (EOFError, OSError) as error:
            raise MachineError("The process that starts the bots died.") from error
        return answer

    def close(self) -> None:
        self._cleanup.close()


def _policy(launch: Launch, channel: Channel | None) -> Policy:
    program = launch.command[0]
    is_own = launch.speaker == "python" or program.startswith(str(launch.scratch))
    return Policy(
        readable_paths("" if is_own else program, launch.access),
        str(launch.scratch),
        launch.limits.scratch_mb << 20,
        channel.port if channel else None,
    )


def _await_set_up(
    reports: socket.socket, pid: int, policy: Policy | None, on_failure: ExitStack
) -> Broker | None:
    reports.settimeout(_LAUNCHER_TIMEOUT)
    broker = None
    with suppress(EOFError):
        while True:
            report, descriptors = receive(reports)
            if report.machine_fault:
                raise MachineError(
                    f"The sandbox could not be set up: {report.machine_fault}\n"
                    'To do without it, set sandbox = "off" under [limits].'
                )
            if report.exec_failure:
                raise cannot_run(report.exec_failure)
            assert policy
            broker = Broker(descriptors[0], pid, policy, report.brokered)
            on_failure.callback(broker.close)
    return broker


class LinuxProcess:
    def __init__(
        self,
        host: LinuxHost,
        pid: int,
        output: int,
        launch: Launch,
        is_fair: bool,
        broker: Broker | None,
    ) -> None:
        self._broker = broker
        self._host = host
        self._pid = pid
        self._output = output
        self._memory_limit = launch.limits.memory_mb << 20
        self._status: int | None = None
        self._oom_kills = _oom_kills()
        os.set_blocking(output, False)
        with suppress(PermissionError):  # this user's pipes have used up their allowance
            fcntl.fcntl(output, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._pidfd = pidfd_open(pid)
        self._exit = select.poll()
        self._exit.register(self._pidfd, select.POLLIN)
        self._has_output = select.poll()
        self._has_output.register(output, select.POLLIN)
        self.wakers = [self._pidfd, output]
        self._family = Family(pid)
        is_python = launch.speaker == "python"
        self.meter = FairMeter(self._family, broker, is_python, self.thaw) if is_fair else Meter()

    def take_output(self) -> bytes:
        if not self._has_output.poll(0):
            return b""
        try:
            output = os.read(self._output, _PIPE_BYTES)
        except BlockingIOError:  # the bot can open its own pipe for reading
            return b""
        if not output:  # it has closed its end, which would wake us for ever
            self.wakers = [self._pidfd]
        return output

    def exit_status(self) -> int | None:
        if self._status is None and self._exit.poll(0):
            self._status = self._host.ask_launcher(self._pid)
            if self._status == -signal.SIGKILL and _oom_kills() != self._oom_kills:
                raise MachineError("The machine ran out of memory, and killed a bot.")
        return self._status

    def footprint(self) -> Footprint:
        family = self._family
        family.find_new_members()
        family.forget_ended()
        memory = family.memory(exact_above=self._memory_limit)
        dead = family.zombies() if len(family.processes) > MAX_PROCESSES else 0
        return Footprint(memory, len(family.processes) - dead, len(family.threads) - dead)

    def unlinked_bytes(self) -> int:
        return self._family.unlinked_bytes()

    def freeze(self) -> None:
        self._signal_group(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_group(signal.SIGCONT)

    def request_stack(self) -> None:
        if self._status is None:  # until then the launcher keeps the id from any stranger
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGUSR1)

    def close(self) -> None:
        try:
            self._signal_group(signal.SIGKILL)  # also if the launcher is dead
            if self._status is None:
                self._status = self._host.ask_launcher(self._pid)
        finally:
            if self._broker:
                self._broker.close()
            self.meter.close()
            self._family.close()
            os.close(self._pidfd)
            os.close(self._output)

    def _signal_group(self, number: int) -> None:
        if self._status is None:  # after that, the id may be a stranger's
            try:
                os.killpg(self._pid, number)
            except ProcessLookupError:
                return


def _oom_kills() -> list[bytes]:
    return read_proc("/proc/vmstat").partition(b"\noom_kill ")[2].split()[:1]
