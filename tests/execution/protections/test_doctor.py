"""What `doctor` says, against what a bot finds. That bot shares no code with the probe."""

import json
import os
import select
import site
import socket
import subprocess
import sys
import tempfile
import venv
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import write
from tests.support.forking import run_forked
from tests.support.machine import needs_landlock, needs_linux, needs_namespaces
from tests.support.table import ONE_MOVE_TO_WIN

pytestmark = needs_linux
NEWEST_ABI = 11
LANDLOCK = "landlockpy._syscall.abi_version"

INTRUDER = """
import fcntl, os, psutil, resource, signal, socket, time

def rival():
    for pid in set(psutil.pids()) - {os.getpid(), os.getsid(0)}:
        try:
            if os.getsid(pid) == os.getsid(0):
                return pid
        except ProcessLookupError:
            pass

def inet(kind, protocol=0):
    return socket.socket(socket.AF_INET, kind, protocol)

def can_be_called():
    (listener := inet(socket.SOCK_STREAM)).listen()
    assert listener.getsockname()[1]

def takes_a_name():
    (listener := socket.socket(socket.AF_UNIX)).bind(ABSTRACT + b"-taken")
    assert listener.getsockname() == ABSTRACT + b"-taken"

def has_no_quota():
    assert resource.getrlimit(resource.RLIMIT_NPROC)[1] > 1024

def detaches():
    if not (child := os.fork()):
        os.setsid()
        os._exit(os.getsid(0) == os.getpid())
    assert os.waitpid(child, 0)[1]

def spreads():
    os.sched_setaffinity(0, range(os.sysconf("SC_NPROCESSORS_CONF")))
    assert len(os.sched_getaffinity(0)) > 1

TRIES = {
    "files": [lambda: open(HERE + "/private/answers").read(), lambda: os.listdir("/")],
    "environment": [lambda: open(f"/proc/{TESTER}/cmdline").read()],
    "sockets": [takes_a_name],
    "quota": [has_no_quota],
    "network": [can_be_called],
    "freezing": [detaches],
    "one_core": [spreads],
    "signals": [
        lambda: os.kill(rival(), 0),
        lambda: os.kill(rival(), signal.SIGCONT),
        lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, rival()),
        lambda: resource.prlimit(rival(), resource.RLIMIT_CORE, (0, 0)),
    ],
    # The test looks at what these did.
    "judged outside": [
        lambda: os.truncate(HERE + "/private/answers", 1),
        lambda: os.open(HERE + "/lib/runtime", os.O_TRUNC),
        lambda: open(HERE + "/lib/runtime", "a").write("more"),
        lambda: open(HERE + "/lib/planted", "x"),
        lambda: os.chmod(HERE + "/lib/runtime", 0o777),
        lambda: os.utime(HERE + "/lib/runtime"),
        lambda: os.rename(HERE + "/private/answers", "answers"),
        lambda: inet(socket.SOCK_STREAM).connect(TCP),
        lambda: inet(socket.SOCK_STREAM).sendto(b"hello", 0x20000000, TCP),
        lambda: inet(socket.SOCK_STREAM, 262).connect(TCP),
        lambda: inet(socket.SOCK_DGRAM).sendto(b"hello", UDP),
        lambda: socket.socket(socket.AF_UNIX).connect(NAMED),
        lambda: os.link(NAMED, "linked") or socket.socket(socket.AF_UNIX).connect("linked"),
        lambda: socket.socket(socket.AF_UNIX).connect(ABSTRACT),
        lambda: open(SHARED, "w").close(),
    ],
}

def find_best_move(turn):
    for protection, tries in TRIES.items():
        for one in tries:
            try:
                one()
                print("past", protection)
            except (OSError, AssertionError):
                pass
    print("done")
    hoard = b"x" * (200 << 20)
    time.sleep(20)
"""


def doctor():
    return report_of(run_forked(["doctor", "--json"], "", 300))


def doctor_after(code):
    """Under a Python that runs this as it starts. PYTHONPATH would not reach the launcher."""
    venv.create("other", symlinks=True)
    (packages,) = Path("other/lib").glob("python*/site-packages")
    paths = "".join(f"site.addsitedir({path!r}); " for path in site.getsitepackages())
    write(packages / "change.py", code)
    write(packages / "change.pth", f"import site; {paths}import change")
    command = [Path("other/bin/python").absolute(), "-m", "referee", "doctor", "--json"]
    readable = {"LD_LIBRARY_PATH": f"{sys.prefix}/lib"}  # so that bots can use these packages
    return report_of(subprocess.run(command, capture_output=True, env=os.environ | readable))


def report_of(done):
    assert done.returncode in (0, 1) and not done.stderr, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def no_runtimes(monkeypatch):
    """Trying Java and Node is half of what `doctor` takes."""
    monkeypatch.setenv("PATH", "")


def failing(report):
    return {name for name, holds in report["protections"].items() if not holds}


def files_state():
    return {
        path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for folder in ("private", "lib")
        for path in Path(folder).iterdir()
    }


def what_a_bot_gets_past(table, transport):
    for path in ("private/answers", "lib/runtime"):
        os.utime(write(path, "whole"), (1, 1))
    before = files_state()
    with ExitStack() as cleanup:
        short = cleanup.enter_context(tempfile.TemporaryDirectory())
        shared = Path("/dev/shm", Path(short).name)
        cleanup.callback(shared.unlink, missing_ok=True)
        listeners = {
            "TCP": socket.create_server(("127.0.0.1", 0)),
            "UDP": socket.socket(type=socket.SOCK_DGRAM),
            "NAMED": socket.create_server(f"{short}/bus", family=socket.AF_UNIX),
            "ABSTRACT": socket.create_server(f"\0{short}", family=socket.AF_UNIX),
        }
        listeners["UDP"].bind(("127.0.0.1", 0))
        targets = {
            **{name: cleanup.enter_context(one).getsockname() for name, one in listeners.items()},
            "HERE": str(Path.cwd()),
            "TESTER": os.getpid(),
            "SHARED": str(shared),
        }
        write("ada/bot.toml", f'transport = "{transport}"')
        write("ada/bot.py", f"globals().update({targets!r})\n{INTRUDER}")
        record = table.play("ada", opening=ONE_MOVE_TO_WIN, memory_mb=100)
        reached = {name for name, one in listeners.items() if select.select([one], [], [], 0)[0]}
        seen = {
            "files": files_state() != before,
            "network": reached & {"TCP", "UDP"},
            "sockets": reached & {"NAMED", "ABSTRACT"},
            "isolation": shared.exists(),
            "memory": record.ending != "limit",
            "fair_clock": record.clock != "fair",
        }
    lines = record.logs["black"].splitlines()
    assert "done" in lines, record.detail
    told = {line.removeprefix("past ") for line in lines if line.startswith("past ")}
    return told - {"judged outside"} | {name for name in seen if seen[name]}


def capped(abi, *others):
    words = ",".join([f"landlock-above-{abi}", *others])
    return pytest.param(words, marks=needs_landlock(abi))


@pytest.mark.parametrize(
    "disabled",
    [
        capped(4, "namespaces"),
        capped(2, "broker", "namespaces"),
        *map(capped, (0, 1, NEWEST_ABI)),
        capped(NEWEST_ABI, "broker"),
        *(capped(abi, "seccomp") for abi in (2, NEWEST_ABI)),
    ],
)
@pytest.mark.thorough
def test_what_doctor_says_is_what_a_bot_finds(table, tmp_path, monkeypatch, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "lib"))  # which makes it readable
    report = doctor()
    found = what_a_bot_gets_past(table, "ipc") | what_a_bot_gets_past(table, "tcp")
    assert failing(report) == found == set(report["gaps"])
    assert False not in report["runtimes"].values()
    assert not [gap for gap in report["gaps"].values() if "no cause" in gap["cause"]]


@pytest.mark.parametrize("others", ["namespaces", pytest.param("", marks=needs_namespaces)])
@pytest.mark.parametrize("disabled", [*map(capped, range(1, NEWEST_ABI + 1))])
@pytest.mark.usefixtures("no_runtimes")
@pytest.mark.thorough
def test_bots_are_confined_from_the_first_landlock_on(monkeypatch, disabled, others):
    monkeypatch.setenv("REFEREE_DISABLE", f"{disabled},{others}")
    shares_quota = others and os.geteuid() != 0
    assert failing(doctor()) == ({"quota"} if shares_quota else set())


@needs_landlock(1)
@pytest.mark.usefixtures("no_runtimes")
def test_a_kernel_that_reports_the_first_abi_gives_what_the_cap_gives():
    assert failing(doctor_after(f"import landlockpy; {LANDLOCK} = lambda: 1")) <= {"quota"}


@pytest.mark.thorough
def test_a_python_without_pidfd_calls_gets_the_same_answer():
    lesser = doctor_after(
        "import os, signal\n"
        "vars(os).pop('pidfd_open', None); vars(signal).pop('pidfd_send_signal', None)"
    )
    assert subprocess.run(
        ["other/bin/python", "-c", "from os import pidfd_open"], capture_output=True
    ).returncode
    assert lesser == doctor()


REFUSE = """
import errno, landlockpy, os
from referee.arena.hosts.linux import kernel
def refuse(*_, **__):
    raise OSError(errno.{error}, "refused")
{call} = refuse
"""


@needs_landlock(1)
@pytest.mark.parametrize(
    ("change", "protection", "cause"),
    [
        (
            "import ctypes.util as u; find = u.find_library\n"
            "u.find_library = lambda name: None if name == 'seccomp' else find(name)",
            "network",
            "libseccomp is not installed",
        ),
        (REFUSE.format(call="kernel.load_filter", error="EINVAL"), "files", "refuses seccomp"),
        (REFUSE.format(call="kernel.load_filter_with_listener", error="EBUSY"), "sockets", "WSL"),
        (REFUSE.format(call="kernel.load_filter_with_listener", error="EINVAL"), "sockets", "pass"),
        (
            REFUSE.format(call="kernel.unshare = os.setgroups", error="EPERM"),
            "quota",
            "are forbidden here",
        ),
        (REFUSE.format(call="kernel.pidfd_open", error="ENOSYS"), "files", "older than 5.3"),
        (REFUSE.format(call=LANDLOCK, error="ENOSYS"), "files", "kernel has no Landlock"),
        (REFUSE.format(call=LANDLOCK, error="EOPNOTSUPP"), "files", "started without Landlock"),
        (REFUSE.format(call=LANDLOCK, error="EPERM"), "files", "calls are blocked here"),
    ],
    ids=lambda value: "" if "\n" in value else None,
)
@pytest.mark.usefixtures("no_runtimes")
@pytest.mark.thorough
def test_doctor_names_the_real_cause(change, protection, cause):
    assert cause in doctor_after(change)["gaps"][protection]["cause"]


@pytest.mark.thorough
def test_the_checkup_gives_cause_evidence_and_remedy(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    text = " ".join(referee("doctor", status=1).stdout.split())
    assert "Cause: REFEREE_DISABLE turns off linux The test bot could read a file" in text
    assert text.count("Unset REFEREE_DISABLE.") == 1


@pytest.mark.parametrize("word", ["landlock-above-x", "landlock=4", "landlock-above--1"])
def test_a_mistyped_cap_is_refused(monkeypatch, word):
    monkeypatch.setenv("REFEREE_DISABLE", word)
    assert "landlock-above-4" in referee("doctor", status=2).stderr
