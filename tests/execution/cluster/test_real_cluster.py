import re
import signal
import socket
import sqlite3
import subprocess
import threading
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.cluster import Cluster, await_lines
from tests.support.commands import eventually, outcome, referee, referee_json, start_referee
from tests.support.courses import write_course, write_wheel
from tests.support.files import FIRST_MOVE, ROOT, write, write_class
from tests.support.machine import descendants, is_gone, needs_landlock, needs_program
from tests.support.terminal import Terminal

pytestmark = needs_landlock(4)


@contextmanager
def running(*arguments):
    with start_referee(*arguments) as run:
        watchdog = threading.Timer(120, run.kill)  # a run waits for workers without end
        watchdog.start()
        try:
            yield run
        finally:
            watchdog.cancel()
            run.kill()


def machines_by_pair(results):
    pairs = defaultdict(list)
    for game in referee_json("export", results, "--to", "json")["games"]:
        pairs[game["match"]].append(game["machine"])
    return pairs


@needs_program("cc")
@pytest.mark.thorough
def test_a_run_that_loses_a_worker_equals_a_local_one():
    write_class("class", 3)
    write("class/native/bot.c", (ROOT / "referee/kits/reversi/c/bot.c").read_text())
    command = ["run", "class", "--format", "round-robin", "--move-time", 30]
    with Cluster("lab") as cluster:
        doomed = cluster.add_worker("a")
        cluster.add_worker("b")
        referee(*command, "--out", "local")
        on_cluster = [*command, "--cluster", cluster.address]
        eventually(lambda: "2 games at a time" in referee(*on_cluster, "--dry-run").stdout)
        with running(*on_cluster, "--pace", 0.008) as run:
            output = await_lines(run, "Game 2,")
            eventually(lambda: cluster.cached("a", "snapshots/*") and descendants(doomed.pid)[3])
            cluster.kill(doomed)
            output += run.stdout.read()
            assert run.wait() == 0, output
        assert f"Lost a worker on {cluster.machine('a')}. Playing 1 pair again." in output
        assert outcome("class") == outcome("local")
        pairs = machines_by_pair("class")
        assert len(pairs) == 6 and all(one == other != "" for one, other in pairs.values())
        assert len(cluster.cached("b", "builds/*/*.json")) == 1
        verified = referee("verify", "class").stdout
        assert "a cluster of 2 machines" in verified and "ended on another" not in verified

        # As if the referee had been killed between saving the two games of a pair.
        with closing(sqlite3.connect("class.results/results.sqlite")) as database, database:
            database.execute("DELETE FROM games WHERE id = 12")
            database.execute("UPDATE sqlite_sequence SET seq = 11")
        kept = {path: path.stat().st_ino for path in cluster.cached("b", "snapshots/*")}
        referee(*on_cluster)
        assert machines_by_pair("class") == pairs
        assert kept == {path: path.stat().st_ino for path in cluster.cached("b", "snapshots/*")}


@needs_program("openssl")
@pytest.mark.thorough
def test_tls_as_documented_with_a_late_worker_a_nosy_bot_and_an_interruption(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    set_up = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/cluster.md").read_text(), re.DOTALL)[0]
    subprocess.run(["sh", "-e"], input=set_up.encode(), check=True, capture_output=True)
    with Cluster("lab", "tls") as cluster:
        port, key = int(cluster.address.rpartition(":")[2]), Path(".config/dask/referee.key")
        write("class/ada.py", FIRST_MOVE)
        write(
            "class/nosy.py",
            f"""
            import os, socket
            for attempt in (
                lambda: open({str(key.resolve())!r}),
                lambda: os.listdir({str(cluster.folder / "a/cache/referee/cluster")!r}),
                lambda: socket.create_connection(("127.0.0.1", {port})),
            ):
                try:
                    attempt()
                except PermissionError:
                    print("denied")
            def find_best_move(turn):
                return turn.legal_moves[-1]
            """,
        )
        command = ["run", "class", "--move-time", 30, "--cluster", cluster.address]
        with Terminal(*command, "--pace", 1, size=(100, 30)) as screen:
            screen.wait_for("Waiting for a worker to join")
            worker = cluster.add_worker("a")
            screen.wait_for("0 of 2 games", "nosy")
            bots = eventually(lambda: descendants(worker.pid)[3])
            screen.process.send_signal(signal.SIGINT)
            assert screen.finish() == 130
            assert f"--cluster {cluster.address}" in screen.text.replace("\n", "")
        eventually(lambda: all(map(is_gone, bots)), timeout=10)  # sooner than its lease runs out
        referee(*command)
        assert (
            Path("class.results/logs/1-black.txt").exists()
            != Path("class.results/logs/1-white.txt").exists()
        )
        assert next(Path("class.results/logs").iterdir()).read_text().count("denied") == 3

        subprocess.run(["sh", "-e"], input=set_up.encode(), check=True, capture_output=True)
        assert "has another certificate" in referee(*command, status=2).stderr


@pytest.mark.thorough
def test_unfit_workers_are_named_and_get_no_game():
    write(write_class("class", 2) / "js/bot.js", "function findBestMove(turn) {}")
    write("elsewhere/referee.py", """raise ModuleNotFoundError("No module named 'referee'")""")
    with Cluster("lab") as cluster:
        cluster.add_worker("bare", "--no-nanny", PYTHONPATH=str(Path("elsewhere").resolve()))
        cluster.add_worker("no-node", "--no-nanny", PATH="")
        with running("grade", "class", "--cluster", cluster.address) as run:
            await_lines(run, "it has no referee", "it has no node", "Waiting for a usable worker")
            cluster.kill(cluster.scheduler)
            assert "no longer answers" in run.stdout.read() and run.wait() == 3
    assert "0 games" in referee("verify", "class.grades").stdout


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("address", "phrase"),
    [("lab1", "like tls://lab1:8786"), ("tls://127.0.0.1:{}", "needs a certificate")],
)
def test_a_wrong_address_is_refused_and_leaves_no_folder(monkeypatch, address, phrase):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = address.format(server.getsockname()[1])
        assert (
            phrase in referee("run", write_class("class", 2), "--cluster", address, status=2).stderr
        )
    assert not Path("class.results").exists()


@pytest.mark.thorough
def test_a_course_travels_and_each_machine_installs_its_requirements():
    write_course(course='requirements = "r.txt"\nread = ["model"]\nenv = {MODEL = "model"}')
    write("r.txt", f"--no-index\n./{write_wheel()}")
    write("model", "weights")
    uses_both = "import os\nfrom tiny_package import last as pick\nopen(os.environ['MODEL'])"
    write("class/ada/player.py", uses_both)
    with Cluster("lab") as cluster:
        cluster.add_worker("a")
        referee("run", "t.toml", "--cluster", cluster.address)
    export = referee_json("export", "t.toml", "--to", "json")
    assert {game["ending"] for game in export["games"]} == {"finished"}
    assert export["runs"][0]["machines"][0]["packages"] == {"tiny-package": "1.5"}
