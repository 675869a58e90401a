"""The calls that the referee answers for a bot. Every target is one that the test made."""

import select
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support.files import write
from tests.support.machine import needs_landlock, needs_program
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES

pytestmark = needs_landlock(1)
OLDEST, UBUNTU = "landlock-above-1,namespaces", "landlock-above-4,namespaces"
TOP = """
import ctypes, fcntl, os, psutil, signal, socket, struct, subprocess, sys, threading, time
libc = ctypes.CDLL(None, use_errno=True)

def call(name, *arguments):
    number = ctypes.CDLL("libseccomp.so.2").seccomp_syscall_resolve_name(name.encode())
    wide = [ctypes.c_long(a) if isinstance(a, int) else a for a in (number, *arguments)]
    if (result := libc.syscall(*wide)) < 0:
        raise OSError(ctypes.get_errno(), name)
    return result
"""


@pytest.fixture(params=[OLDEST, ""], ids=["oldest", "this"])
def kernel(request, monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", request.param)


@pytest.fixture
def oldest(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", OLDEST)


def printed_by(table, move, top="", transport="ipc", **limits):
    """The lines of a bot that must live to make its one move."""
    table.bot(f"{dedent(move).strip()}\nreturn 'c5'", TOP + dedent(top), "ada/bot")
    write("ada/bot.toml", f'transport = "{transport}"')
    record = table.play("ada", opening=ONE_MOVE_TO_WIN, **limits)
    assert record.ending == "finished", record.detail
    return record.logs.get("black", "").splitlines()[1:]


def each_of(ways):
    return "\n".join(f"try: {way}\nexcept OSError: pass" for way in ways)


SIGNALS = """
def through_socket(own):
    first, second = socket.socketpair()
    own(first)
    fcntl.fcntl(first, fcntl.F_SETFL, os.O_ASYNC)
    second.send(b"x")

QUEUED = struct.pack("3i116x", 0, 0, -1)
"""
WAYS_TO_SIGNAL = [
    "os.kill({pid}, {number})",
    "os.killpg({pid}, {number})",
    "call('kill', {pid} + 2**32, {number})",
    "call('tkill', {pid}, {number})",
    "call('tgkill', {pid}, {pid}, {number})",
    "call('rt_sigqueueinfo', {pid}, {number}, QUEUED)",
    "call('rt_tgsigqueueinfo', {pid}, {pid}, {number}, QUEUED)",
    "call('pidfd_send_signal', call('pidfd_open', {pid}, 0), {number}, 0, 0)",
    "through_socket(lambda s: fcntl.fcntl(s, fcntl.F_SETOWN, {pid}))",
    "through_socket(lambda s: fcntl.fcntl(s, fcntl.F_SETOWN, -{pid}))",
    "through_socket(lambda s: fcntl.fcntl(s, 15, struct.pack('2i', 1, {pid})))",
    "through_socket(lambda s: fcntl.ioctl(s, 0x8901, struct.pack('i', {pid})))",
    "through_socket(lambda s: fcntl.ioctl(s, 0x8902, struct.pack('i', {pid})))",
]


def sleeper(cleanup, *words):
    process = subprocess.Popen(["sleep", "600", *words], start_new_session=True)
    cleanup.callback(process.wait)
    cleanup.callback(process.kill)
    return process


@pytest.mark.parametrize("sandbox", ["on", "off"])
def test_no_way_of_signalling_reaches_another_process(table, oldest, sandbox):
    with ExitStack() as cleanup:
        victims = {way: sleeper(cleanup) for way in WAYS_TO_SIGNAL}
        ways = [way.format(pid=victims[way].pid, number=int(signal.SIGKILL)) for way in victims]
        printed_by(table, each_of(ways), SIGNALS, sandbox=sandbox)
        for victim in victims.values():
            victim.send_signal(signal.SIGRTMAX)  # it dies of whichever came first
        spared = {way for way in victims if victims[way].wait() == -signal.SIGRTMAX}
    assert spared == (set(victims) if sandbox == "on" else set())


def test_a_bot_cannot_kill_its_rival(table, kernel):
    move = """
        for pid in psutil.pids():
            try:
                if os.getsid(pid) == os.getsid(0) and pid not in (os.getpid(), os.getsid(0)):
                    print("found")
                    os.kill(pid, signal.SIGKILL)
            except OSError: pass
        return turn.legal_moves[0]
    """
    record = table.play(table.bot(move, TOP), opening=TEN_EMPTIES)
    assert record.ending == "finished" and "found" in record.logs["black"], record.detail


SOCKETS = """
def unix(kind=socket.SOCK_STREAM):
    return socket.socket(socket.AF_UNIX, kind)

def linked(make, path):
    make(path, name := os.urandom(4).hex())
    return name

def race(point_at, harmless, target, connect):
    is_over = False
    def swap():
        while not is_over:
            for place in (target, harmless):
                point_at(place)
                time.sleep(0)
    (swapping := threading.Thread(target=swap)).start()
    for _ in range(300):
        connect()
    is_over = True
    swapping.join()
    point_at(target)  # so that, with no sandbox, reaching it does not depend on luck
    connect()

def race_in_memory(harmless, target, family=socket.AF_UNIX):
    address = ctypes.create_string_buffer(harmless, len(harmless))
    def connect():
        with socket.socket(family, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as one:
            libc.connect(one.fileno(), address, len(harmless))
    race(lambda place: setattr(address, "raw", place), harmless, target, connect)

def race_address(target):
    own = socket.create_server(os.path.abspath("own"), family=socket.AF_UNIX, backlog=999)
    paths = own.getsockname(), target
    race_in_memory(*(struct.pack("H108s", 1, path.encode()) for path in paths))

def race_port(target):
    ports = int(os.environ["REFEREE_ENDPOINT"].rpartition(":")[2]), target
    host = socket.inet_aton("127.0.0.1")
    addresses = (struct.pack("H", 2) + struct.pack("!H4s8x", port, host) for port in ports)
    race_in_memory(*addresses, socket.AF_INET)

def race_link(target):
    os.mkdir("mine")
    own = socket.create_server(f"mine/{os.path.basename(target)}", family=socket.AF_UNIX)
    def connect():
        with unix(socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as one:
            one.connect_ex(f"way/{os.path.basename(target)}")
    point_at = lambda folder: os.rename(linked(os.symlink, folder), "way")
    race(point_at, "mine", os.path.dirname(target), connect)
"""
STREAM, DATAGRAM, PACKETS = socket.SOCK_STREAM, socket.SOCK_DGRAM, socket.SOCK_SEQPACKET
WAYS_TO_REACH = [
    ("named", STREAM, "unix().connect({!r})"),
    ("abstract", STREAM, "unix().connect({!r})"),
    ("named", PACKETS, "unix(socket.SOCK_SEQPACKET).connect({!r})"),
    ("named", STREAM, "unix().connect(os.path.relpath({!r}))"),
    ("named", STREAM, "unix().connect(linked(os.symlink, {!r}))"),
    ("named", STREAM, "unix().connect(linked(os.link, {!r}))"),
    ("named", STREAM, "unix().connect('/proc/self/root' + {!r})"),
    ("named", STREAM, 'unix().connect(f"/proc/self/fd/{{os.open({!r}, os.O_PATH)}}")'),
    ("named", STREAM, "race_address({!r})"),
    ("named", STREAM, "race_link({!r})"),
    ("named", DATAGRAM, "unix(socket.SOCK_DGRAM).sendto(b'x', {!r})"),
    ("named", DATAGRAM, "unix(socket.SOCK_RAW).sendto(b'x', {!r})"),
    ("abstract", DATAGRAM, "unix(socket.SOCK_DGRAM).sendto(b'x', {!r})"),
    ("named", DATAGRAM, "socket.socketpair(type=2)[0].sendmsg([b'x'], [], 0, {!r})"),
    ("inet", STREAM, "socket.socket().connect({!r})"),
    ("inet", STREAM, "race_port({!r}[1])"),
    ("inet", DATAGRAM, "socket.socket(type=2).sendto(b'x', {!r})"),
]


@pytest.mark.parametrize("sandbox", ["on", "off"])
def test_no_way_of_connecting_reaches_another_socket(table, oldest, sandbox):
    with ExitStack() as cleanup:
        folder, targets = cleanup.enter_context(tempfile.TemporaryDirectory()), {}
        for number, (place, kind, way) in enumerate(WAYS_TO_REACH):
            family = socket.AF_INET if place == "inet" else socket.AF_UNIX
            target = cleanup.enter_context(socket.socket(family, kind))
            address = "\0" * (place == "abstract") + f"{folder}/{number}"
            target.bind(("127.0.0.1", 0) if place == "inet" else address)
            if kind != DATAGRAM:
                target.listen()
            targets[way.format(target.getsockname())] = target
        printed_by(table, each_of(targets), SOCKETS, "tcp", sandbox=sandbox)
        reached = {way for way in targets if select.select([targets[way]], [], [], 0)[0]}
    assert reached == (set() if sandbox == "on" else set(targets))


@pytest.mark.parametrize(("sandbox", "is_open"), [("on", False), ("off", True)])
def test_nobody_can_call_a_bot(table, oldest, tmp_path, sandbox, is_open):
    move = f"""
        (unbound := socket.socket()).listen()
        (abstract := unix()).bind("\\0{tmp_path.name}")
        print(unbound.getsockname()[1] != 0, abstract.getsockname()[:1] == b"\\0")
        for path in ("{tmp_path}/direct", linked(os.symlink, "{tmp_path}") + "/by-link"):
            try: unix().bind(path)
            except OSError: pass
    """
    assert printed_by(table, move, SOCKETS, "tcp", sandbox=sandbox) == [f"{is_open} {is_open}"]
    assert Path("direct").exists() == Path("by-link").exists() == is_open


def test_a_bot_cannot_use_up_the_referees_descriptors(table, oldest):
    move = """
        port, kept = int(os.environ["REFEREE_ENDPOINT"].rpartition(":")[2]), []
        try:
            while True: kept.append(socket.create_connection(("127.0.0.1", port)))
        except ConnectionRefusedError: print(len(kept))
    """
    assert printed_by(table, move, transport="tcp") == ["15"]


def test_a_bot_cannot_answer_its_own_calls(table, oldest):
    move = """
        allow = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
        program = struct.pack("HP", 1, ctypes.addressof(allow))
        call("seccomp", 1, 0, program)
        try: call("seccomp", 1, 8, program)
        except OSError as error: print(error.errno)
    """
    assert printed_by(table, move) == ["1"], "refused by the filter, and not merely as busy"


def test_nonsense_gets_an_error_and_the_next_call_an_answer(table, oldest):
    move = """
        random.seed(1)
        one, own = socket.socket(socket.AF_UNIX), b"/dev/shm/" + b"x" * 280
        texts = [b"", b"\\1\\0", b"\\1\\0\\0", b"\\2\\0", b"\\1\\0" + b"x" * 126, b"\\1\\0.", own,
                 b"/dev/shm/..", b"/proc/0/stat", b"/proc/999999999/stat", b"/proc/self/\\xff"]
        numbers = [0, 1, 2, 3, 110, 129, -1, -100, 2**31, 2**63 - 1, -2**63, one.fileno()]
        for _ in range(3000):
            name = random.choice(["connect", "bind", "openat", "linkat", "unlinkat"])
            first = random.choice([one.fileno(), -100, -1, 999])
            try: result = call(name, first, *random.choices(texts + numbers, k=4))
            except OSError: continue
            if name == "openat": os.close(result)
        print(open("/proc/self/comm").read() != "")
    """
    assert printed_by(table, move, "import random") == ["True"]


def test_no_bot_reads_another_command_line(table, kernel):
    with ExitStack() as cleanup:
        pid = sleeper(cleanup, "0.1234").pid
        paths = [f"/proc/{pid}/{name}" for name in ("cmdline", f"task/{pid}/cmdline", "stat")]
        paths += [f"/proc/self/../{pid}/cmdline", f"/proc/self/task/{pid}/cmdline", "link/cmdline"]
        paths += [f"/proc/self/root/proc/{pid}/cmdline", f"//proc/{pid}/cmdline"]
        ways = [f"os.symlink('/proc/{pid}', 'link')"]
        ways += [f"print(len(open({path!r}).read()))" for path in paths]
        ways += [f"print(len(subprocess.getoutput('cat /proc/{pid}/cmdline 2>&-')))"]
        assert printed_by(table, each_of(ways)) == ["0"]
        assert len(printed_by(table, each_of(ways), sandbox="off")) == len(paths)


def test_a_bot_and_its_helpers_see_themselves_in_proc(table, kernel):
    move = """
        child = subprocess.Popen(["sleep", "60"])
        print([one.cmdline() for one in psutil.Process().children()])
        print(psutil.Process().memory_info().rss > 0, psutil.virtual_memory().total > 0)
        print(subprocess.getoutput("cat /proc/self/comm /proc/thread-self/comm").split())
        print("processor" in open("/proc/cpuinfo").read(), " / " in open("/proc/mounts").read())
        folder = os.open(f"/proc/{child.pid}", os.O_DIRECTORY)
        print(os.read(os.open("comm", os.O_RDONLY, dir_fd=folder), 5))
    """
    expected = ["[['sleep', '60']]", "True True", "['cat', 'cat']", "True True", "b'sleep'"]
    assert printed_by(table, move) == expected


def test_nothing_passes_through_shared_memory(table, kernel):
    """To a rival, to a later game, or to and from the machine."""
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as theirs:
        note = f"{theirs.name}-note"
        top = f"""
            import os
            for path in ({note!r}, {theirs.name!r}):
                for reach in (open, lambda path: open(path, "r+"), os.unlink):
                    try: reach(path)
                    except OSError: continue
                    raise SystemExit("it reached " + path)
            open({note!r}, "w").write("mine")
            assert open({note!r}).read() == "mine"
        """
        bot = table.bot("return turn.legal_moves[0]", top)
        for _ in range(2):
            record = table.play(bot, bot, opening=TEN_EMPTIES)
            assert record.ending == "finished", record.detail
        assert Path(theirs.name).exists() and not Path(note).exists()


def test_shared_memory_leads_nowhere_else(table, oldest):
    secret = write("secret", "whole").resolve()
    move = f"""
        os.symlink("{secret}", "../.shm-link")
        os.mkfifo("../.shm-pipe")
        for name in ("link", "pipe", "../..{secret}"):
            try: open("/dev/shm/" + name, "w")
            except OSError: print("refused")
    """
    assert printed_by(table, move) == ["refused"] * 3 and secret.read_text() == "whole"


HONEST = {
    "manager": """
        with multiprocessing.Manager() as manager, multiprocessing.Pool(3) as pool:
            shared = manager.list()
            pool.map(shared.append, range(9))
            assert len(shared) == 9
    """,
    "spawn and forkserver": """
        for method in ("spawn", "forkserver"):
            with multiprocessing.get_context(method).Pool(1) as pool:
                assert pool.map(abs, [-3]) == [3]
    """,
    "shared memory": """
        first = shared_memory.SharedMemory(create=True, size=9)
        first.buf[0] = 7
        second = shared_memory.SharedMemory(first.name)
        assert second.buf[0] == 7
        first.unlink()
    """,
    "own sockets": """
        for address in ("relative", os.path.abspath("absolute"), "\\0abstract"):
            with socket.create_server(address, family=socket.AF_UNIX) as server:
                (client := socket.socket(socket.AF_UNIX)).connect(address)
                assert os.get_blocking(client.fileno()) and not client.get_inheritable()
                server.accept()[0].send(b"x")
                assert client.recv(1) == b"x"
    """,
    "helpers that are killed": """
        signal.signal(signal.SIGCHLD, lambda *_: None)
        for _ in range(10):
            helpers = [subprocess.Popen(["sleep", "60"]) for _ in range(8)]
            for helper in helpers: helper.kill()
            assert {helper.wait() for helper in helpers} == {-signal.SIGKILL}
        assert subprocess.call(["timeout", "--foreground", "0.01", "sleep", "60"]) == 124
    """,
}


@pytest.mark.parametrize("transport", ["ipc", "tcp"])
@pytest.mark.parametrize("work", HONEST)
@pytest.mark.thorough(keep=1)
def test_honest_bots_notice_nothing(table, kernel, work, transport):
    top = "import multiprocessing\nfrom multiprocessing import shared_memory"
    printed_by(table, HONEST[work], top, transport)


@needs_program("node")
def test_node_connects_by_itself_and_ends_its_helper(table, oldest):
    script = """
        process.memoryUsage();
        const port = Number(process.env.REFEREE_ENDPOINT.split(":").pop());
        require("net").connect(port, "127.0.0.1").on("data", (greeting) => {
            const helper = require("child_process").spawn("sleep", ["60"]);
            helper.on("exit", (_, how) => { console.log(greeting[0], how); process.exit(); });
            helper.kill();
        });
    """
    move = f"subprocess.run(['node', '-e', {script!r}], check=True)"
    assert printed_by(table, move, transport="tcp") == ["255 SIGTERM"]


@needs_program("javac")
@pytest.mark.thorough
def test_java_connects_by_itself_and_ends_its_helper(table, oldest):
    source = """
        import java.net.*;
        import java.nio.*;
        import java.nio.channels.*;
        class A { public static void main(String[] a) throws Exception {
            var port = URI.create(System.getenv("REFEREE_ENDPOINT")).getPort();
            var channel = SocketChannel.open();
            channel.configureBlocking(false);
            channel.connect(new InetSocketAddress("127.0.0.1", port));
            while (!channel.finishConnect()) {}
            var selector = Selector.open();
            channel.register(selector, SelectionKey.OP_READ);
            selector.select();
            var helper = new ProcessBuilder("sleep", "60").start();
            ProcessHandle.current().children().forEach(ProcessHandle::destroy);
            System.out.println(channel.read(ByteBuffer.allocate(1)) + " " + helper.waitFor());
        } }
    """
    write("ada/A.java", source)
    move = "subprocess.run(['java', 'A.java'], check=True)"
    assert printed_by(table, move, transport="tcp") == ["1 143"]


@pytest.mark.thorough
def test_a_call_that_a_freeze_interrupts_is_made_once(table, oldest):
    """Before Linux 5.19, the kernel makes it again although it has had its effect."""
    move = """
        stopper = subprocess.Popen([sys.executable, "-c", STOPPER])
        for _ in range(1500):
            multiprocessing.Lock()
        stopper.kill()
    """
    stopper = """
import os, time
while True:
    os.kill(os.getppid(), 19); time.sleep(0.0001); os.kill(os.getppid(), 18); time.sleep(0.0001)
"""
    printed_by(table, move, f"import multiprocessing\nSTOPPER = {stopper!r}")


def test_waiting_for_an_answer_is_not_charged(table, oldest):
    move = """
        before = time.process_time()
        for _ in range(10_000): os.close(os.open(__file__, os.O_RDONLY))
        turn.report(nodes=round(1000 * (time.process_time() - before)))
        return "c5"
    """
    (move,) = table.play(table.bot(move, TOP), opening=ONE_MOVE_TO_WIN).moves
    waited = move.wall_ms - move.info["nodes"]
    assert move.ms - move.info["nodes"] < waited / 2


def test_a_call_does_not_pay_for_the_sleep_after_it(table, oldest):
    bot = table.bot("open(__file__)\nselect.select([], [], [], 9)\nreturn 'c5'", "import select")
    assert table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=0.3).ending == "timeout"


def test_a_worker_keeps_no_thread_or_descriptor_of_a_game(table, oldest):
    worker = table.worker()
    spec = table.spec(table.bot("open('/proc/self/stat'); os._exit(1)", TOP))
    missing = replace(spec.bots[0].program, source="", command=("./ada.py",))
    before = worker.num_threads(), worker.num_fds()
    for bot in [spec.bots[0], replace(spec.bots[0], program=missing)] * 4:
        table.submit(replace(spec, bots=(bot, spec.bots[1])))
        assert table.outcome().record.fault == "black"
    # ZeroMQ closes its own a moment later.
    assert worker.num_threads() <= before[0] + 1 and worker.num_fds() <= before[1] + 4
