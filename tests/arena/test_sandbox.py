"""What a bot may and may not do. Every target is one that the test made."""

import socket
from dataclasses import replace
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest

from referee.places import BUILT_IN_BOTS
from tests.support.commands import referee
from tests.support.files import FIRST_MOVE, write
from tests.support.machine import (
    descendants,
    needs_landlock,
    needs_linux,
    needs_program,
)
from tests.support.table import ONE_MOVE_TO_WIN, TEN_EMPTIES

pytestmark = needs_linux
IMPORTS = "import mmap, os, psutil, resource, signal, socket, subprocess, sys, time"


def attempt(table, code, **limits):
    """Whether a bot can do this without an OSError."""
    body = (
        f"try:\n{indent(dedent(code), '    ')}\nexcept OSError:\n    return 'resign'\nreturn 'c5'"
    )
    record = table.play(table.bot(body, IMPORTS), opening=ONE_MOVE_TO_WIN, **limits)
    assert record.ending in ("finished", "resigned"), record.detail
    return record.ending == "finished"


def assert_only_the_sandbox_stops(table, code):
    assert not attempt(table, code)
    assert attempt(table, code, sandbox="off")


@pytest.mark.thorough(keep=1)
@needs_landlock(3)
@pytest.mark.parametrize(
    "code",
    [
        "open('{here}/rival.py').read()",
        "os.listdir('{here}')",
        "open('{built_ins}/reference/search.py').read()",
        "open('{here}/game-0/results.sqlite', 'rb').read()",
        "os.listdir('../..')",
        "open('{here}/new', 'w')",
        "open('{here}/rival.py', 'a')",
        "os.truncate('{here}/rival.py', 0)",
        "os.unlink('{here}/rival.py')",
        "os.symlink('{here}/rival.py', 'link'); open('link').read()",
        "os.link('{here}/rival.py', '{here}/link')",
        "if subprocess.call(['cat', '{here}/rival.py']): raise OSError",
    ],
)
def test_other_peoples_files_are_out_of_reach(table, tmp_path, code):
    write("rival.py", FIRST_MOVE)
    assert_only_the_sandbox_stops(table, code.format(here=tmp_path, built_ins=BUILT_IN_BOTS))


@pytest.mark.thorough
@needs_landlock(1)
@pytest.mark.parametrize("abi", [1, 2, 3])
def test_no_way_of_truncating_reaches_a_file_that_a_bot_may_read(table, tmp_path, monkeypatch, abi):
    monkeypatch.setenv("REFEREE_DISABLE", f"landlock-above-{abi}")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "lib"))
    path = tmp_path / "lib" / "runtime"
    for code in (
        f"os.truncate('{path}', 0)",
        f"os.open('{path}', os.O_RDONLY | os.O_TRUNC)",
        f"os.open('{path}', os.O_RDWR | os.O_TRUNC)",
        f"os.open('{path}', 3 | os.O_TRUNC)",
        f"os.ftruncate(os.open('{path}', os.O_RDONLY), 0)",
        f"ctypes.CDLL(None).creat(b'{path}', 0o644)",
        f"how = struct.pack('3Q', os.O_TRUNC, 0, 0)\n"
        f"ctypes.CDLL(None).syscall(437, -100, b'{path}', how, ctypes.c_long(24))",  # openat2
    ):
        write(path, "whole")
        attempt(table, f"import ctypes, struct\n{code}")
        assert path.read_text() == "whole", code
        attempt(table, f"import ctypes, struct\n{code}", sandbox="off")
        assert not path.read_text() or "ftruncate" in code, code


@pytest.mark.thorough(keep=1)
@needs_landlock(3)
@pytest.mark.parametrize("abi", [1, 2, 3])
def test_what_an_old_kernel_denies_a_bot_in_its_own_folder(table, monkeypatch, abi):
    monkeypatch.setenv("REFEREE_DISABLE", f"landlock-above-{abi}")
    move = """
        for _ in range(2):
            with open("a", "w") as file:
                file.truncate(9)
        os.rename("a", "b")
        os.mkdir("d")
        for step in (lambda: os.truncate("b", 0), lambda: os.link("b", "d/link"),
                     lambda: os.rename("b", "d/b"), lambda: shutil.move(__file__, "d")):
            try: step(); print("ok")
            except OSError as error: print(errno.errorcode[error.errno])
        return "c5"
    """
    record = table.play(table.bot(move, "import errno, os, shutil"), opening=ONE_MOVE_TO_WIN)
    expected = {1: "EACCES EXDEV EXDEV ok", 2: "EACCES ok ok ok", 3: "ok ok ok ok"}[abi]
    assert record.logs["black"].splitlines()[1:] == expected.split()


@needs_landlock(1)
def test_a_bot_cannot_set_the_flags_of_a_file(table):
    """chattr needs a file only to be open for reading, so Landlock lets it pass."""
    get_flags, set_flags = 0x80086601, 0x40086602
    code = f"""
        import fcntl
        file = open(__file__)
        fcntl.ioctl(file, {set_flags}, fcntl.ioctl(file, {get_flags}, bytes(8)))
    """
    if not attempt(table, code, sandbox="off"):
        pytest.skip("this file system has no flags")
    assert not attempt(table, code)


@needs_landlock(3)
def test_a_bot_cannot_change_its_snapshot_or_any_files_mode(table, tmp_path):
    move = """
        for change in (lambda path: os.chmod(path, 0), lambda path: os.utime(path, (0, 0)),
                       lambda path: open(path, "w"), os.unlink):
            try: change(turn.options["path"])
            except OSError: pass
        return "c5"
    """
    spec = table.spec(table.bot(move, IMPORTS), opening=ONE_MOVE_TO_WIN)
    ada, rival = spec.bots
    source = ada.snapshot / "ada.py"
    before = source.stat()
    table.submit(replace(spec, bots=(replace(ada, options={"path": str(source)}), rival)))
    assert table.outcome().record.ending == "finished"
    assert source.stat().st_ctime_ns == before.st_ctime_ns


@needs_landlock(3)
def test_private_files_stay_hidden_inside_a_readable_folder(table, tmp_path, monkeypatch):
    write("lib/public.txt", "")
    rival = write("lib/class/rival.py", FIRST_MOVE).resolve()
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "lib"))
    bot = table.bot(f"open('{tmp_path}/lib/public.txt'); open('{rival}')")
    assert f"Permission denied: '{rival}'" in table.play(bot, rival).detail


@needs_landlock(1)
def test_the_instructors_environment_is_hidden(table, monkeypatch):
    monkeypatch.setenv("EXAM_ANSWERS", "secret")
    code = f"os.environ.get('EXAM_ANSWERS') or open('/proc/{table.worker().pid}/environ').read()"
    assert_only_the_sandbox_stops(table, code)


@needs_landlock(1)
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(table, kind):
    """The live feed is a loopback listener like this one."""
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            listener.listen()
        code = f"socket.socket(type={int(kind)}).connect({listener.getsockname()})"
        assert_only_the_sandbox_stops(table, code)


@pytest.mark.thorough
@needs_landlock(1)
@pytest.mark.parametrize(
    "code",
    [
        "os.kill({worker}, signal.SIGCONT)",
        "os.kill(os.getppid(), signal.SIGCONT)",
        "resource.prlimit({worker}, resource.RLIMIT_CORE, (0, 0))",
    ],
    ids=["worker", "launcher", "limits"],
)
def test_a_bot_cannot_touch_the_referee(table, code):
    assert_only_the_sandbox_stops(table, code.format(worker=table.worker().pid))


@needs_landlock(3)
def test_a_build_is_confined_too(table, tmp_path):
    write("secret", "")
    write("ada/bot.toml", f"build = ['cat', '{tmp_path}/secret']\ncommand = ['true']")
    assert "its build failed" in (detail := table.play("ada").detail) and "denied" in detail


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("greed", "reason"),
    [
        ("hoard = [b'x' * 2**20 for _ in range(2000)]", "MB of memory used, 100 allowed"),
        ("m = mmap.mmap(-1, 2**30); [m.write(bytes(2**20)) for _ in range(1000)]", "MB of memory"),
        (
            "os.fork(); os.fork(); os.fork(); x = b'x' * 30 * 2**20",
            "MB of memory",
        ),
        ("for _ in range(200): subprocess.Popen(['sleep', '20'])", "processes used, 32 allowed"),
        ("for _ in range(200): _thread.start_new_thread(time.sleep, (20,))", "threads used"),
        ("with open('big', 'wb') as f: [f.write(bytes(2**20)) for _ in range(500)]", "its 8 MB"),
        ("for n in range(500): open(f'../{n}', 'wb').write(bytes(2**20))", "its 8 MB"),
        (
            "kept = [TemporaryFile() for _ in range(50)]\nfor f in kept: f.write(bytes(2**20))",
            "its 8 MB",
        ),
        ("for n in range(12000): open(str(n), 'w')", "over 10,000 files"),
        ("for n in range(3000): os.mkdir('d'); os.chdir('d')", "too deep"),
    ],
    ids=lambda value: value[:24],
)
def test_greed_is_a_limit_verdict(table, greed, reason):
    bot = table.bot(
        f"{greed}\ntime.sleep(20)",
        f"{IMPORTS}, _thread\nfrom tempfile import TemporaryFile\nprint(os.environ['HOME'])",
    )
    record = table.play(bot, memory_mb=100, scratch_mb=8)
    assert (record.ending, record.fault) == ("limit", "black") and reason in record.detail
    assert not Path(record.logs["black"].splitlines()[1]).exists()


@needs_landlock(1)
def test_a_fork_bomb_is_ended(table):
    worker = table.worker()
    bot = table.bot("for _ in range(7): os.fork()\ntime.sleep(20)", IMPORTS)
    assert table.play(bot).ending == "limit"
    assert not descendants(worker.pid)[1]


@pytest.mark.parametrize("sandbox", ["on", "off"])
def test_a_detached_child_is_gone_when_the_game_ends(table, sandbox):
    move = """
        reader, writer = os.pipe()
        if not os.fork():
            os.setsid()
            if not os.fork():
                os.write(writer, b"%d" % os.getpid())
                time.sleep(60)
            os._exit(0)
        turn.report(nodes=int(os.read(reader, 20)))
        return "c5"
    """
    record = table.play(table.bot(move, IMPORTS), opening=ONE_MOVE_TO_WIN, sandbox=sandbox)
    assert not psutil.pid_exists(record.moves[0].info["nodes"])


def test_files_written_beside_the_source_are_gone_in_the_next_game(table):
    top = """
        import pathlib, shutil, sqlite3, tempfile
        cache = pathlib.Path(__file__).with_name("cache")
        assert not cache.exists() and not (pathlib.Path.home() / "log").exists()
        cache.touch()
        shutil.copy2(cache, pathlib.Path.home() / "log")
        sqlite3.connect("book.db").execute("create table moves (move)")
        tempfile.mkdtemp()
    """
    spec = table.spec(table.bot("return 'c5'", top), opening=ONE_MOVE_TO_WIN)
    for _ in range(2):
        table.submit(spec)
        assert (record := table.outcome().record).ending == "finished", record.detail


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize("disabled", ["", "namespaces", "landlock-above-1,namespaces"])
@pytest.mark.parametrize(
    "work",
    [
        "import numpy; assert numpy.linalg.inv(numpy.eye(99)).sum() == 99",
        "with futures.ThreadPoolExecutor(4) as pool: list(pool.map(square, range(9)))",
        "with multiprocessing.Pool() as pool: assert pool.map(square, [3]) == [9]",
        "with futures.ProcessPoolExecutor(3) as pool: list(pool.map(square, range(9)))",
        "multiprocessing.Value('i', 0); multiprocessing.Manager().dict()",
    ],
    ids=["numpy", "threads", "pool", "process pool", "shared values"],
)
def test_honest_python_still_runs(table, monkeypatch, work, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    top = "import multiprocessing\nfrom concurrent import futures\ndef square(n): return n * n"
    record = table.play(table.bot(f"{work}\nreturn 'c5'", top), opening=ONE_MOVE_TO_WIN)
    assert record.ending == "finished", record.detail


@pytest.mark.parametrize(
    ("files", "build", "command"),
    [
        pytest.param(
            {
                "A.java": "class A { public static void main(String[] a) {"
                'System.out.print("ran"); } }'
            },
            ["javac", "A.java"],
            ["java", "A"],
            marks=needs_program("javac"),
        ),
        pytest.param(
            {"a.js": "console.log('ran')"}, [], ["node", "a.js"], marks=needs_program("node")
        ),
        pytest.param(
            {"a.c": '#include <stdio.h>\nint main(void) { puts("ran"); }'},
            ["cc", "-o", "a", "a.c"],
            ["./a"],
            marks=needs_program("cc"),
        ),
    ],
    ids=["java", "node", "c"],
)
@pytest.mark.parametrize("disabled", ["", "landlock-above-1"])
@pytest.mark.thorough
def test_other_runtimes_build_and_run(table, monkeypatch, files, build, command, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    for name, text in files.items():
        write(f"ada/{name}", text)
    write("ada/bot.toml", f"build = {build}\ncommand = {command}")
    source = f"""
        import subprocess
        print(subprocess.check_output({command}, text=True))
        def find_best_move(turn): return turn.legal_moves[0]
    """
    assert "ran" in table.play("ada").logs["black"].split()
    write("ada/bot.toml", f"build = {build}")
    write("ada/bot.py", source)
    assert table.play("ada", opening=TEN_EMPTIES).ending == "finished"


@pytest.mark.thorough
@pytest.mark.parametrize(
    "language",
    [
        pytest.param("java", marks=needs_program("javac")),
        pytest.param("c", marks=needs_program("cc")),
        pytest.param("javascript", marks=needs_program("node")),
    ],
)
def test_each_kit_builds_and_plays_on_the_oldest_landlock(table, monkeypatch, language):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock-above-1")
    referee("new", "ada", "--language", language)
    record = table.play("ada", opening=TEN_EMPTIES)
    assert record.ending == "finished", record.detail


def test_finished_background_commands_are_not_processes(table):
    bot = table.bot("os.system('true & true & true &')\nreturn turn.legal_moves[0]", IMPORTS)
    assert table.play(bot).ending == "finished"


def test_a_build_that_makes_very_long_paths_fails_alone(table):
    write(
        "ada/bot.toml",
        f"build = ['mkdir', '-p', '{'/'.join(['d' * 200] * 20)}']\ncommand = ['true']",
    )
    assert "its build failed" in table.play("ada").detail
