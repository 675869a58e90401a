"""No fault of the machine, the course or another team costs a team anything."""

import os
import shutil
import signal
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from tests.support.classroom import zipped
from tests.support.commands import eventually, referee
from tests.support.files import FIRST_MOVE, LAST_MOVE, write
from tests.support.ladder import Server, write_course
from tests.support.machine import needs_landlock

pytestmark = [needs_landlock(1), pytest.mark.thorough]
GLUE = "from player import pick\n\nfind_best_move = lambda turn: pick(turn.legal_moves)\n"


def with_adapter(glue):
    write("handout/player.py", "def pick(moves):\n    return moves[0]\n")
    write("adapter/glue.py", glue)
    return write_course(entries="[]", top='course = { starter = "handout", adapter = "adapter" }')


def version(visitor, number=1):
    return visitor.get(f"/api/versions/{number}").json


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "referee.execution.worker" in child.cmdline()]


def test_a_version_waits_for_the_adapter_to_be_mended():
    with Server(with_adapter(GLUE.replace("legal_moves", "legal_movs"))) as server:
        (ada := server.visitor("Ada")).upload("pick = max", "player.py")
        eventually(lambda: version(ada)["is_held_up"])
        assert version(ada)["status"] == "waiting"
        assert "legal_movs" in server.visitor("instructor").get("/instructor").text
    assert "Version 1 of ada-kask must wait" in server.printed
    refusal = referee("import", server.folder, "--into", "contest", status=2).stderr
    assert "has not been checked" in refusal
    with Server(with_adapter(GLUE)) as server:
        assert server.visitor("Ada").checked(1)["plays"]


def test_a_changed_course_checks_a_failed_version_again():
    with Server(with_adapter(GLUE)) as server:
        report = server.visitor("Ada").submit("from forgotten import pick", "player.py")
        assert report["status"] == "failed"
    write("handout/forgotten.py", "pick = max")
    with Server(with_adapter(GLUE)) as server:
        ada = server.visitor("Ada")
        eventually(lambda: version(ada)["plays"])


def test_dead_workers_fail_no_version():
    with Server(write_course(entries="[]")) as server:
        (ada := server.visitor("Ada")).upload(FIRST_MOVE)

        def is_held_up():
            with suppress(psutil.Error):
                for worker in workers(server):
                    worker.send_signal(signal.SIGKILL)
            return version(ada)["is_held_up"]

        eventually(is_held_up)
        assert "cannot be checked" in server.visitor("instructor").get("/instructor").text
        assert ada.checked(1)["plays"]


def test_a_cleaning_of_temporary_files_fails_no_version(monkeypatch):
    (temporary := Path(f"/tmp/cleaned-{os.getpid()}")).mkdir(0o755)
    monkeypatch.setenv("TMPDIR", str(temporary))
    try:
        with Server(write_course(entries="[]")) as server:
            assert server.visitor("Ada").submit(FIRST_MOVE)["plays"]
            for folder in (folders := list(temporary.iterdir())):
                shutil.rmtree(folder)
            assert folders and server.visitor("Bob").submit(LAST_MOVE)["plays"]
            server.await_games("ada-kask")
    finally:
        shutil.rmtree(temporary)


def test_a_slow_build_holds_up_no_other_team():
    slow = zipped({"bot.py": FIRST_MOVE, "bot.toml": 'build = ["sleep", "100"]'})
    with Server(write_course(entries="[]")) as server:
        (ada := server.visitor("Ada")).upload(slow, "bot.zip")
        eventually(lambda: server.nobody.get("/api/standings").json["activity"] == "checking")
        assert server.visitor("Bob").submit(LAST_MOVE)["plays"]
        assert version(ada)["status"] == "waiting"


def test_a_bot_that_is_slow_to_start_against_a_person_holds_up_no_other():
    slow = f"import os, time\nif os.path.exists('{Path.cwd()}/told/slow'): time.sleep(100)\n"
    write("told/nothing", "")
    course = write_course(limits="start_time = 200", top='course = { read = ["told"] }')
    with Server(course) as server:
        ada, bob = server.visitor("Ada"), server.visitor("Bob")
        assert ada.submit(slow + FIRST_MOVE)["plays"]
        write("told/slow", "")
        ada.post("/teams/ada-kask/play", seat=1)
        bob.post("/teams/random/play", seat=1)
        eventually(lambda: "Your move" in bob.get("/play").text)
        assert "Your move" not in ada.get("/play").text
        server.stop(signal.SIGKILL)


def test_silent_connections_are_closed():
    def is_served():
        with suppress(OSError):
            return server.nobody.get("/").status == 200

    with Server(write_course(entries="[]")) as server, ExitStack() as stack:
        address = urlsplit(server.url)
        for _ in range(900):
            last = stack.enter_context(socket.create_connection((address.hostname, address.port)))
        eventually(is_served)
        last.settimeout(60)
        with suppress(ConnectionResetError):
            assert last.recv(1) == b""


def test_a_bot_cannot_pass_for_another():
    named = zipped({"bot.py": FIRST_MOVE, "bot.toml": 'name = "random"'})
    with Server(write_course()) as server:
        server.visitor("Ada").submit(named, "bot.zip")
        assert eventually(lambda: server.standings().get("ada-kask"))["team"] == "Ada Kask"
        assert "random · Ada Kask" in referee("watch", server.url).stdout
