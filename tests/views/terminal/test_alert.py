"""A tournament whose prizes are played for by bots that are not confined."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.cluster import Cluster
from tests.support.commands import referee, referee_json
from tests.support.files import write, write_class
from tests.support.machine import needs_landlock
from tests.support.terminal import Terminal

pytestmark = needs_landlock(1)


def tournament(settings="", limits=""):
    write_class("class", 2)
    entries = "entries = ['class/bot00.py', 'class/bot01.py']"
    return write("t.toml", f"{entries}\n{settings}\n[limits]\nmove_time = 30\n{limits}")


def words(output):
    return " ".join(output.replace("┃", " ").split())


@pytest.mark.thorough
def test_it_is_told_before_the_games_with_the_result_and_ever_after(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock")
    run = referee("run", tournament(), "--trust")
    monkeypatch.delenv("REFEREE_DISABLE")
    later = [referee(command, "t.toml").stdout for command in ("standings", "watch", "run")]
    for output in (run.stderr, run.stdout.partition("1st")[2], *later):
        assert "UNPROTECTED: files" in output
        assert "REFEREE_DISABLE turns off landlock To do Unset REFEREE_DISABLE." in words(output)
    assert "others' files: REFEREE_DISABLE turns off landlock" in referee("verify", "t.toml").stdout
    assert "UNPROTECTED" in referee("points", "t.toml").stderr
    assert referee_json("standings", "t.toml", "--json")["finished"]


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(80, 24), (40, 17)])
def test_the_live_screen_keeps_it_in_view(size):
    unguarded = tournament(limits="sandbox = 'off'")
    with Terminal("run", unguarded, "--pace", 60, size=size) as terminal:
        terminal.wait_for("0 of 2 games", "Standings")
        top, title, *_ = terminal.text.splitlines()
    assert "UNPROTECTED: files, environment" in top and title.startswith("t ")


@pytest.mark.thorough
@pytest.mark.parametrize(("settings", "disabled"), [("prizes = []", "landlock"), ("", "schedstat")])
def test_it_is_kept_for_prizes_and_for_bots_that_are_not_confined(monkeypatch, settings, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    run = referee("run", tournament(settings), "--trust")
    assert "do not hold here" in run.stderr and "UNPROTECTED" not in run.stdout + run.stderr


def test_an_entry_that_asks_for_tcp_is_allowed_for(monkeypatch):
    monkeypatch.setenv("REFEREE_DISABLE", "landlock-above-3,broker")
    folder = write_class("class", 1)
    write("class/ada/bot.py", (folder / "bot00.py").read_text())
    write("class/ada/bot.toml", 'transport = "tcp"')
    output = words(referee("run", "class", "--move-time", 30, "--trust").stdout)
    assert "ask a server for its moves" in output


def test_results_that_recorded_no_cause_still_open():
    referee("run", tournament(limits="sandbox = 'off'"))
    with closing(sqlite3.connect("t.results/results.sqlite")) as database, database:
        database.execute("UPDATE runs SET json = json_remove(json, '$.gaps')")
    assert "the cause was not recorded" in referee("standings", "t.toml").stdout


@pytest.mark.thorough
def test_a_cluster_tells_it_once_before_and_once_after():
    with Cluster("lab") as cluster:
        cluster.add_worker("a")
        run = referee("run", tournament(limits="sandbox = 'off'"), "--cluster", cluster.address)
    for output in (run.stderr, run.stdout):
        assert output.count("UNPROTECTED: files, environment") == 1
        assert 'the rules say sandbox = "off"' in output
