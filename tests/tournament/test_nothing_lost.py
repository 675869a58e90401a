"""Whatever happens to the referee or its machine, no bot is blamed and the run can go on."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil
import pytest

from referee.entries.languages.base import KITS_FOLDER
from tests.support.commands import await_games, eventually, outcome, referee, start_referee
from tests.support.files import FIRST_MOVE, LAST_MOVE, write, write_class
from tests.support.machine import (
    descendants,
    is_gone,
    needs_linux,
    needs_namespaces,
    needs_program,
    small_disk,
)

RUN = ("run", "class", "--move-time", 30, "--jobs", 2)
SLOWLY = (*RUN, "--pace", 0.01)


@pytest.fixture
def unbroken():
    write_class("class", 4)
    helper = "import os, time\nif not os.fork():\n    time.sleep(100)\n    os._exit(0)\n"
    write("class/parent.py", helper + LAST_MOVE)
    return outcome_without_a_break(frozenset(Path("class").iterdir()))


@cache
def outcome_without_a_break(class_files):
    """The bots are deterministic, so one run serves every test that has this class."""
    referee(*RUN, "--out", "unbroken")
    return outcome("unbroken")


def in_mid_game(run):
    def with_a_frozen_bot():
        generations = descendants(run.pid)
        with suppress(psutil.NoSuchProcess):
            return (
                any(bot.status() == psutil.STATUS_STOPPED for bot in generations[2]) and generations
            )

    return eventually(with_a_frozen_bot)


@needs_linux
@pytest.mark.parametrize(
    ("name", "whole_group", "status", "games"),
    [
        *[("SIGKILL", False, -9, games) for games in (1, 0, 4)],
        ("SIGINT", True, 130, 1),
        ("SIGTERM", False, 130, 0),
        ("SIGHUP", True, -1, 2),
    ],
    ids=["kill inside a pair", "kill early", "kill late", "ctrl-c", "term", "hangup"],
)
@pytest.mark.thorough(keep=1)
def test_a_stopped_run_leaves_no_process_and_resumes(unbroken, name, whole_group, status, games):
    with start_referee(*SLOWLY) as run:
        eventually(Path("class.results/live.txt").exists)
        await_games(run, games)
        generations = in_mid_game(run)
        workspaces = [Path(launcher.cwd()) for launcher in generations[1]]
        (os.killpg if whole_group else os.kill)(run.pid, signal.Signals[name])
        assert "Traceback" not in run.stdout.read()
    assert run.returncode == status
    eventually(lambda: all(is_gone(process) for group in generations for process in group))
    assert not any(workspace.exists() for workspace in workspaces)
    referee(*RUN)
    assert outcome("class") == unbroken
    referee("verify", "class")


@needs_linux
@pytest.mark.parametrize("generation", [0, 1], ids=["workers", "launchers"])
@pytest.mark.thorough
def test_a_run_survives_the_death_of_its_helpers(unbroken, generation):
    with start_referee(*SLOWLY) as run:
        await_games(run, 1)
        generations = in_mid_game(run)
        for victim in generations[generation]:
            victim.kill()
        assert "Traceback" not in run.stdout.read()
    assert run.returncode == 0
    eventually(lambda: all(is_gone(process) for group in generations for process in group))
    assert outcome("class") == unbroken


@pytest.mark.thorough
@needs_linux
def test_after_three_tries_the_run_stops_ready_to_resume(unbroken):
    with start_referee(*RUN, "--pace", 5) as run:
        eventually(Path("class.results/live.txt").exists)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for worker in descendants(run.pid)[0]:
                    worker.kill()
        assert "failed 3 times.\nNo bot is blamed" in run.stdout.read()
    assert run.returncode == 3
    referee(*RUN)
    assert outcome("class") == unbroken


@pytest.mark.thorough
def test_a_second_run_on_one_folder_is_refused():
    write_class("class", 2)
    with start_referee(*RUN, "--pace", 5) as run:
        eventually(Path("class.results/live.txt").exists)
        try:
            for flags in ([], ["--fresh"]):
                assert (
                    "Another run is using class.results" in referee(*RUN, *flags, status=2).stderr
                )
        finally:
            run.terminate()


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (lambda: write("class/bot00.py", FIRST_MOVE), "bot00 was edited"),
        (lambda: write("class/late.py", FIRST_MOVE), "late was added"),
        (lambda: Path("class/bot01.py").unlink(), "bot01 was removed"),
        (lambda: write("class/t.toml", "entries = ['*']\nseed = 9"), "seed was 0, and is now 9"),
    ],
)
@pytest.mark.thorough
def test_an_edit_before_a_resume_is_named_with_the_ways_forward(edit, change):
    write_class("class", 3)
    write("class/t.toml", "entries = ['*']")
    unbroken = outcome_without_a_break(frozenset(Path("class").iterdir()))
    with start_referee(*SLOWLY) as run:
        await_games(run, 1)
        run.terminate()
        run.communicate()
    edit()
    message = referee(*RUN, status=2).stderr
    assert change in message and "--fresh" in message and "referee run class.results" in message
    referee("run", "class.results")
    assert outcome("class") == unbroken


@pytest.mark.thorough
@needs_program("cc")
def test_a_later_releases_kit_is_no_edit(monkeypatch):
    write_class("class", 1)
    write("class/ada/bot.c", (KITS_FOLDER / "reversi" / "c" / "bot.c").read_text())
    older = Path(shutil.copytree(KITS_FOLDER, "kits")).resolve()
    write(older / "c" / "kit.c", (older / "c" / "kit.c").read_text() + "// older\n")
    with monkeypatch.context() as patch:
        patch.setattr("referee.entries.languages.base.KITS_FOLDER", older)
        referee(*RUN)
    assert "// older" in next(Path("class.results/snapshots").glob("*/kit.c")).read_text()
    referee(*RUN)
    write("class/ada/kit.c", (KITS_FOLDER / "c" / "kit.c").read_text() + "// mine\n")
    assert "ada was edited" in referee(*RUN, status=2).stderr


@needs_namespaces
@pytest.mark.parametrize("games", [0, 2])
@pytest.mark.thorough
def test_a_full_disk_stops_the_run_cleanly(unbroken, tmp_path, games):
    out = ("--out", tmp_path / "disk" / "results")
    with small_disk(tmp_path / "disk") as (prefix, set_full):
        set_full(not games)
        with start_referee(*SLOWLY, *out, prefix=prefix) as run:
            await_games(run, games)
            set_full(True)
            output = run.stdout.read()
        assert run.returncode == 3 and "Cannot write to" in output and "Traceback" not in output
        set_full(False)
        referee(*RUN, *out, prefix=prefix)
        subprocess.run([*prefix, "cp", "-r", out[1], tmp_path / "resumed"], check=True)
    assert outcome("resumed") == unbroken


@needs_namespaces
@pytest.mark.parametrize(
    "writing",
    [
        "open('log', 'wb', 0).writelines([bytes(4096)] * 1500)",
        "with tempfile.TemporaryFile() as file: file.write(bytes(6 << 20))",
        "try: tempfile.TemporaryFile().write(bytes(6 << 20))\nexcept OSError: exit(1)",
    ],
    ids=["named", "unnamed", "in silence"],
)
@pytest.mark.thorough
def test_a_bot_that_dies_of_a_full_temporary_disk_is_not_blamed(writing):
    write("class/logger.py", f"import tempfile\n{writing}\n{FIRST_MOVE}")
    write_class("class", 1)
    with tempfile.TemporaryDirectory() as folder, small_disk(Path(folder)) as (prefix, _):
        stopped = referee(*RUN[:-1], 1, prefix=[*prefix, "env", f"TMPDIR={folder}"], status=3)
    assert "is full" in stopped.stderr
    assert "crashed" not in (output := referee(*RUN).stdout) and "did not start" not in output
