import json
from dataclasses import replace
from pathlib import Path

import pytest

from referee.arena.spec import Limits
from referee.execution.cluster.worker_checks import Needs, try_this_machine, why_unusable
from tests.support.commands import referee, referee_json
from tests.support.files import BROKEN, write, write_class
from tests.support.machine import needs_landlock, needs_namespaces
from tests.support.table import ONE_MOVE_TO_WIN


@pytest.mark.thorough
@needs_landlock(1)
@needs_namespaces
def test_on_a_full_linux_everything_holds():
    assert "Every protection holds" in referee("doctor").stdout
    write(
        "t.toml", "entries = ['sample', 'random']\n[limits]\nsandbox = 'required'\nmove_time = 30"
    )
    assert not referee("run", "t.toml").stderr
    assert "with every protection" in referee("verify", "t.toml").stdout


@pytest.mark.thorough
@needs_landlock(1)
@needs_namespaces
@pytest.mark.parametrize(
    ("feature", "lost"),
    [
        ("schedstat", {"fair_clock"}),
        ("broker", {"environment", "sockets"}),
        ("seccomp", {"freezing"}),
        ("landlock", {"files", "environment"}),
    ],
)
def test_doctor_notices_each_feature_that_is_missing(monkeypatch, feature, lost):
    monkeypatch.setenv("REFEREE_DISABLE", feature)
    held = json.loads(referee("doctor", "--json", status=1).stdout)["protections"]
    assert lost <= {name for name in held if not held[name]} and held["memory"]


def test_without_linux_a_run_warns_records_it_and_finishes(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    write(write_class("class", 2) / "broken.py", BROKEN)
    assert "Practice only" in referee("run", "class", "--trust", "--move-time", 30).stderr
    results = referee_json("export", "class", "--to", "json")
    assert not results["runs"][0]["protections"]["files"]
    assert {game["clock"] for game in results["games"]} == {"wall"}
    assert [row["prize"] for row in results["standings"]] == [15, 10, 0]
    assert "without: fair clock" in referee("verify", "class").stdout


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    ("move", "ending", "phrase"),
    [
        ("print('x' * 2**21); return 'c5'", "finished", "won"),
        ("yield 'c5'\nwhile True: pass", "finished", "won"),
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("while True: pass", "timeout", "ada.py:3"),
        ("x = b'x' * 2**28; time.sleep(60)", "limit", "MB of memory"),
    ],
)
def test_verdicts_without_linux(table, monkeypatch, move, ending, phrase):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    grace = 0 if ending == "timeout" else 30
    bot = table.bot(move, "import time")
    record = table.play(bot, opening=ONE_MOVE_TO_WIN, move_time=2, grace=grace, memory_mb=100)
    assert (record.ending, record.clock) == (ending, "wall") and phrase in record.detail


def test_a_setting_refuses_to_run_without_every_protection(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock")
    write("t.toml", "entries = ['sample', 'random']\n[limits]\nsandbox = 'required'")
    assert "Nothing was played" in referee("run", "t.toml", status=1).stderr
    assert not Path("t.results").exists()


@needs_landlock(1)
@pytest.mark.parametrize(("others", "is_refused"), [("broker", True), ("", False)])
@pytest.mark.thorough
def test_a_cluster_takes_a_machine_only_if_tcp_bots_cannot_call_dask(
    table, monkeypatch, others, is_refused
):
    monkeypatch.setenv("REFEREE_DISABLE", f"landlock-above-1,namespaces,{others}")
    needs = Needs(Limits(), tcp=True)
    machine = try_this_machine("lab", table.pool, needs)
    assert ("the network" in why_unusable(machine, needs, ())) == is_refused
    assert not why_unusable(machine, replace(needs, trust=True), ())
